; A sparse product in ELLPACK form.

[buffer columns]
type = i32
count = 786432
fill = random 1 65536

[buffer values]
type = f32
count = 786432
fill = random 2

[buffer x]
type = f32
count = 65536
fill = random 3

[buffer y]
type = f32
count = 65536
output = yes

[kernel ell_product]
code = ell_product.sass
grid = 512
block = 128
args = columns, values, x, y, i32:65536, i32:12
