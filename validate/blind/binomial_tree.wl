; Options are priced on a tree in shared memory.

[buffer spot]
type = f32
count = 264
fill = random 1

[buffer price]
type = f32
count = 264
output = yes

[kernel binomial_tree]
code = binomial_tree.sass
grid = 264
block = 256
args = spot, price
