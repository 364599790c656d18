; Vertices are moved by two bones each.

[buffer points]
type = f32
count = 1048576
fill = random 1

[buffer bones]
type = u8
count = 524288
fill = random 2 64

[buffer matrices]
type = f32
count = 768
fill = random 3

[buffer out]
type = f32
count = 786432
output = yes

[kernel skin_vertices]
code = skin_vertices.sass
grid = 2048
block = 128
args = points, bones, matrices, out
