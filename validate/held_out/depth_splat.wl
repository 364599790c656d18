; Projects points onto a screen and keeps the nearest at each pixel.

[buffer points]
type = f32
count = 2621440
fill = random 1

[buffer nearness]
type = u32
count = 921600
output = yes

[kernel depth_splat]
code = depth_splat.sass
grid = 2560
block = 256
args = points, nearness, i32:1280, i32:720
