; Rows of a dynamic programme, with a halo in shared memory.

[buffer wall]
type = i32
count = 2000000
fill = random 1 10

[buffer out]
type = i32
count = 100000
output = yes

[kernel cheapest_path]
code = cheapest_path.sass
grid = 463
block = 256
args = wall, out, i32:100000, i32:20
