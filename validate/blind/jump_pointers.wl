; Eight steps along random lists.

[buffer next]
type = i32
count = 1048576
fill = random 1 1048576

[buffer end]
type = i32
count = 131072
output = yes

[kernel jump_pointers]
code = jump_pointers.sass
grid = 512
block = 256
args = next, end
