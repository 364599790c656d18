; The lengths of Collatz sequences.

[buffer steps]
type = u32
count = 131072
output = yes

[kernel collatz_steps]
code = collatz_steps.sass
grid = 1024
block = 128
args = steps
