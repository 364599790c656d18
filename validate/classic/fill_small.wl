; Writes a short vector, and reads nothing.

[buffer y]
type = u32
count = 262144
output = yes

[kernel fill_small]
code = fill_small.sass
grid = 1024
block = 256
args = y, u32:7
