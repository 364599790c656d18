; One step of elimination, in one block.

[buffer a]
type = f32
count = 262144
fill = random 1

[buffer m]
type = f32
count = 262144
output = yes

[kernel pivot_column]
code = pivot_column.sass
grid = 1
block = 512
args = a, m, i32:512, i32:3
