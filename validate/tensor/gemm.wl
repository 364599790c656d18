; A product of two bf16 matrices of 2048 by 2048, by a warp that loads and two warpgroups that multiply.

[vars]
rows = 2048
columns = 2048
depth = 2048

[buffer a]
type = bf16
count = rows * depth
fill = random 1

[buffer b]
type = bf16
count = columns * depth
fill = random 2

[buffer c]
type = bf16
count = rows * columns
output = yes

[buffer maps]
type = u8
count = rows / 128 * columns / 256 * 2 * 128

[kernel gemm]
code = tensor.sass
grid = columns / 256, rows / 128
block = 384
shared = 192 KiB
args = a, b, c, maps, u32:depth
