; One field of a finite-difference step in time.

[buffer h]
type = f32
count = 1048576
fill = random 1
output = yes

[buffer ex]
type = f32
count = 1049600
fill = random 2

[buffer ey]
type = f32
count = 1049600
fill = random 3

[kernel field_update]
code = field_update.sass
grid = 32, 128
block = 32, 8
args = h, ex, ey, i32:1024
