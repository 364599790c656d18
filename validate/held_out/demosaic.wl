; Turns a camera's mosaic of bytes into colour pixels.

[buffer raw]
type = u8
count = 2079604
fill = random 1 256

[buffer out]
type = u8
count = 8294400
output = yes

[kernel demosaic]
code = demosaic.sass
grid = 60, 135
block = 32, 8
args = raw, out, i32:1920
