; Grades pixels by interpolating in a cube of colours.

[buffer in]
type = u8
count = 1920000
fill = random 1 256

[buffer cube]
type = f32
count = 19652
fill = random 2

[buffer out]
type = u8
count = 1920000
output = yes

[kernel colour_lookup]
code = colour_lookup.sass
grid = 1875
block = 256
args = in, cube, out, i32:17
