; Gradients are added to the rows of a table.

[buffer ids]
type = i32
count = 4096
fill = random 1 8192

[buffer grads]
type = f32
count = 1048576
fill = random 2

[buffer table]
type = f32
count = 2097152
output = yes

[kernel embedding_back]
code = embedding_back.sass
grid = 4096
block = 256
args = ids, grads, table
