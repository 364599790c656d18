; Lights a terrain from the slope and aspect of each cell.

[buffer height]
type = f32
count = 790020
fill = random 1

[buffer out]
type = f32
count = 786432
output = yes

[kernel hill_shade]
code = hill_shade.sass
grid = 32, 96
block = 32, 8
args = height, out, i32:1024, f32:0.785, f32:2.356
