; Smooths a picture while keeping its edges, from a tile in shared memory.

[buffer in]
type = f32
count = 486400
fill = random 1

[buffer out]
type = f32
count = 486400
output = yes

[kernel bilateral_tile]
code = bilateral_tile.sass
grid = 50, 38
block = 16, 16
args = in, out, i32:800, i32:608, f32:12
