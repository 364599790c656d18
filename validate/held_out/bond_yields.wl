; Finds the yields of bonds of different lives by Newton's method.

[buffer coupons]
type = f64
count = 204800
fill = random 1

[buffer prices]
type = f64
count = 204800
fill = random 2

[buffer years]
type = i32
count = 204800
fill = random 3 30

[buffer out]
type = f64
count = 204800
output = yes

[kernel bond_yields]
code = bond_yields.sass
grid = 800
block = 256
args = coupons, prices, years, out
