; Euclid's algorithm on pairs of words.

[buffer a]
type = u32
count = 131072
fill = random 1

[buffer b]
type = u32
count = 131072
fill = random 2

[buffer out]
type = u32
count = 131072
output = yes

[kernel common_divisors]
code = common_divisors.sass
grid = 512
block = 256
args = a, b, out
