; The update of the trailing matrix in a blocked LU decomposition.

[buffer m]
type = f32
count = 1048576
fill = random 1
output = yes

[kernel lu_update]
code = lu_update.sass
grid = 63, 63
block = 16, 16
args = m, i32:1024
