; Bisection for the eigenvalues of a tridiagonal matrix in shared memory.

[buffer d]
type = f32
count = 256
fill = random 1

[buffer e]
type = f32
count = 256
fill = random 2

[buffer out]
type = f32
count = 1024
output = yes

[kernel sturm_counts]
code = sturm_counts.sass
grid = 4
block = 256
args = d, e, out, i32:256
