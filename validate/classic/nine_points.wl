; A 3 by 3 convolution straight from global memory.

[buffer a]
type = f32
count = 2097152
fill = random 1

[buffer b]
type = f32
count = 2097152
output = yes

[kernel nine_points]
code = nine_points.sass
grid = 64, 128
block = 32, 8
args = a, b, i32:2048, i32:1024
