; Two matrix-vector products, a row to a thread, summed in global memory.

[buffer a]
type = f32
count = 1048576
fill = random 1

[buffer b]
type = f32
count = 1048576
fill = random 2

[buffer x]
type = f32
count = 1024
fill = random 3

[buffer t]
type = f32
count = 1024

[buffer y]
type = f32
count = 1024
output = yes

[kernel two_products]
code = two_products.sass
grid = 4
block = 256
args = a, b, x, t, y, i32:1024
