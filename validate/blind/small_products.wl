; Products of 8 by 8 matrices, one for each 64 threads.

[buffer a]
type = f32
count = 1048576
fill = random 1

[buffer b]
type = f32
count = 1048576
fill = random 2

[buffer c]
type = f32
count = 1048576
output = yes

[kernel small_products]
code = small_products.sass
grid = 4096
block = 256
args = a, b, c
