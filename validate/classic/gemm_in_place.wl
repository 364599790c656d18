; A matrix product that accumulates in global memory.

[buffer a]
type = f32
count = 65536
fill = random 1

[buffer b]
type = f32
count = 65536
fill = random 2

[buffer c]
type = f32
count = 65536
output = yes

[kernel gemm_in_place]
code = gemm_in_place.sass
grid = 8, 32
block = 32, 8
args = a, b, c, i32:256
