; Factors many matrices of 16 by 16, one in each block.

[buffer in]
type = f32
count = 384000
fill = random 1

[buffer out]
type = f32
count = 384000
output = yes

[kernel small_cholesky]
code = small_cholesky.sass
grid = 1500
block = 16, 16
args = in, out
