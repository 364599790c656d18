; A matrix times a vector, a row to a thread, summed in global memory.

[buffer a]
type = f32
count = 1048576
fill = random 1

[buffer x]
type = f32
count = 512
fill = random 3

[buffer y]
type = f32
count = 2048
output = yes

[kernel row_sums]
code = row_sums.sass
grid = 64
block = 32
args = a, x, y, i32:512
