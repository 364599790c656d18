; Multiply-adds on small integers.

[buffer data]
type = f32
count = 4096
fill = random 1

[kernel index_products]
code = plain.sass
grid = 132
block = 512
args = data, u32:80, u32:1
