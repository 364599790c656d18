; A short vector update.

[buffer x]
type = f32
count = 50000
fill = random 1

[buffer y]
type = f32
count = 50000
fill = random 2
output = yes

[kernel saxpy_small]
code = saxpy_small.sass
grid = 196
block = 256
args = x, y, f32:2, i32:50000
