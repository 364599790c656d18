; A matrix times a vector, a row to a warp, in halves.

[buffer a]
type = f16
count = 8388608
fill = random 1

[buffer x]
type = f16
count = 2048
fill = random 2

[buffer y]
type = f32
count = 4096
output = yes

[kernel warp_rows]
code = warp_rows.sass
grid = 1024
block = 128
args = a, x, y, i32:1024
