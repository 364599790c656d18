; A product of halves on the tensor cores, from tiles in shared memory.

[buffer a]
type = f16
count = 262144
fill = random 1

[buffer b]
type = f16
count = 262144
fill = random 2

[buffer c]
type = f32
count = 262144
output = yes

[kernel tensor_tiles]
code = tensor_tiles.sass
grid = 16, 16
block = 128
args = a, b, c, i32:512
