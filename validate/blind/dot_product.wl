; A dot product that ends in one atomic for each warp.

[buffer a]
type = i32
count = 2097152
fill = random 1 9

[buffer b]
type = i32
count = 2097152
fill = random 2 9

[buffer sum]
type = i32
count = 1
output = yes

[kernel dot_product]
code = dot_product.sass
grid = 528
block = 256
args = a, b, sum, i32:2097152
