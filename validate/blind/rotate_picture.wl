; A picture is turned, with bilinear sampling.

[buffer in]
type = f32
count = 1048576
fill = random 1

[buffer out]
type = f32
count = 1048576
output = yes

[kernel rotate_picture]
code = rotate_picture.sass
grid = 64, 64
block = 16, 16
args = in, out, i32:1024, f32:0.8, f32:0.6
