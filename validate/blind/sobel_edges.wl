; The gradient of a picture of bytes.

[buffer in]
type = u8
count = 2073600
fill = random 1

[buffer out]
type = u8
count = 2073600
output = yes

[kernel sobel_edges]
code = sobel_edges.sass
grid = 60, 135
block = 32, 8
args = in, out, i32:1920, i32:1080
