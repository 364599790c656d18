; A matrix times its own transpose, with one strided operand.

[buffer a]
type = f32
count = 32768
fill = random 1

[buffer c]
type = f32
count = 65536
output = yes

[kernel rank_update]
code = rank_update.sass
grid = 8, 32
block = 32, 8
args = a, c, i32:256, i32:128
