; Tests points against a polygon by counting the edges that a ray crosses.

[buffer points]
type = f32
count = 409600
fill = random 1

[buffer corners]
type = f32
count = 80
fill = random 2

[buffer out]
type = u8
count = 204800
output = yes

[kernel inside_polygon]
code = inside_polygon.sass
grid = 800
block = 256
args = points, corners, out, i32:40
