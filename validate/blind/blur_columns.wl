; The vertical pass of a separable filter, through shared memory.

[buffer in]
type = f32
count = 1064960
fill = random 1

[buffer out]
type = f32
count = 1048576
output = yes

[kernel blur_columns]
code = blur_columns.sass
grid = 32, 16
block = 32, 8
args = in, out, i32:1024
