; A transposed matrix times a vector, summed in global memory.

[buffer a]
type = f32
count = 2097152
fill = random 1

[buffer x]
type = f32
count = 512
fill = random 3

[buffer y]
type = f32
count = 4096
output = yes

[kernel column_sums]
code = column_sums.sass
grid = 16
block = 256
args = a, x, y, i32:512, i32:4096
