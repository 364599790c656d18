; A sparse matrix of 3 by 3 blocks, with rows of uneven length, times a vector.

[buffer lengths]
type = i32
count = 50000
fill = random 1 12

[buffer columns]
type = i32
count = 600000
fill = random 2 50000

[buffer blocks]
type = f32
count = 5400000
fill = random 3

[buffer v]
type = f32
count = 150000
fill = random 4

[buffer out]
type = f32
count = 150000
output = yes

[kernel block_sparse]
code = block_sparse.sass
grid = 782
block = 192
args = lengths, columns, blocks, v, out, i32:50000, i32:12
