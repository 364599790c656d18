; Sums of products of floats from 0 to 1.

[buffer data]
type = f32
count = 4096
fill = random 1

[kernel float_sums]
code = plain.sass
grid = 132
block = 512
args = data, u32:120
