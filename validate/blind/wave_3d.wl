; A step of a wave in three dimensions, with planes kept in registers.

[buffer u]
type = f32
count = 1081344
fill = random 1

[buffer v]
type = f32
count = 1081344
fill = random 2
output = yes

[kernel wave_3d]
code = wave_3d.sass
grid = 4, 16
block = 32, 8
args = u, v, i32:128, i32:66
