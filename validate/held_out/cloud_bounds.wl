; The least and greatest coordinates in each block's share of a cloud of points.

[buffer points]
type = f32
count = 5200000
fill = random 1

[buffer out]
type = f32
count = 3168
output = yes

[kernel cloud_bounds]
code = cloud_bounds.sass
grid = 528
block = 256
args = points, out, i32:1300000
