; City-block distances between two sets of vectors, in shared tiles.

[buffer a]
type = f32
count = 73728
fill = random 1

[buffer b]
type = f32
count = 73728
fill = random 2

[buffer out]
type = f32
count = 589824
output = yes

[kernel city_distances]
code = city_distances.sass
grid = 24, 24
block = 32, 8
args = a, b, out, i32:768, i32:96
