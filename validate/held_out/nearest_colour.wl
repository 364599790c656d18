; Finds the nearest colour of a palette for each pixel.

[buffer in]
type = u8
count = 1228800
fill = random 1 256

[buffer palette]
type = u8
count = 192
fill = random 2 256

[buffer out]
type = u8
count = 307200
output = yes

[kernel nearest_colour]
code = nearest_colour.sass
grid = 1200
block = 256
args = in, palette, out, i32:48
