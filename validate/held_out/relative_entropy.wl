; The relative entropy of pairs of rows, summed in shared memory.

[buffer p]
type = f32
count = 2048000
fill = random 1

[buffer q]
type = f32
count = 2048000
fill = random 2

[buffer out]
type = f32
count = 2048
output = yes

[kernel relative_entropy]
code = relative_entropy.sass
grid = 2048
block = 128
args = p, q, out, i32:1000
