; Prices the lines of orders that pass a test of date and quantity.

[buffer days]
type = i32
count = 1200000
fill = random 1 2500

[buffer counts]
type = u8
count = 1200000
fill = random 2 50

[buffer cents]
type = i64
count = 1200000
fill = random 3 1000000

[buffer out]
type = i64
count = 1200000
output = yes

[kernel order_totals]
code = order_totals.sass
grid = 4688
block = 256
args = days, counts, cents, out, i32:700, i32:1430, i32:1200000
