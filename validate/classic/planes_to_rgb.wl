; Three planes of bytes are interleaved.

[buffer planes]
type = u8
count = 3145728
fill = random 1

[buffer rgb]
type = u8
count = 3145728
output = yes

[kernel planes_to_rgb]
code = planes_to_rgb.sass
grid = 4096
block = 256
args = planes, rgb, i32:1048576
