; A generation of the game of life on a torus.

[buffer in]
type = u8
count = 2097152
fill = random 1 2

[buffer out]
type = u8
count = 2097152
output = yes

[kernel life_step]
code = life_step.sass
grid = 32, 256
block = 64, 4
args = in, out, i32:2048, i32:1024
