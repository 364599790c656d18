; The mean of a matrix and its transpose.

[buffer in]
type = f32
count = 2560000
fill = random 1

[buffer out]
type = f32
count = 2560000
output = yes

[kernel symmetric_part]
code = symmetric_part.sass
grid = 50, 50
block = 32, 8
args = in, out, i32:1600
