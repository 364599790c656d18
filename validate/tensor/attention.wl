; Attention in bf16 over heads of depth 64, by a warp that loads and two warpgroups that multiply.

[vars]
heads = 8
length = 2048

[buffer q]
type = bf16
count = heads * length * 64
fill = random 1

[buffer k]
type = bf16
count = heads * length * 64
fill = random 2

[buffer v]
type = bf16
count = heads * length * 64
fill = random 3

[buffer out]
type = bf16
count = heads * length * 64
output = yes

[buffer maps]
type = u8
count = heads * length / 128 * 3 * 128

[kernel attention]
code = tensor.sass
grid = length / 128, heads
block = 384
shared = 112 KiB
args = q, k, v, out, maps
