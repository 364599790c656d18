; The potential of charges on a grid.

[buffer atoms]
type = f32
count = 1024
fill = random 1

[buffer out]
type = f32
count = 65536
output = yes

[kernel coulomb_grid]
code = coulomb_grid.sass
grid = 16, 32
block = 16, 8
args = atoms, out, i32:256
