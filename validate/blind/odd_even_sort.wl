; Each block sorts its keys by odd-even transposition.

[buffer keys]
type = u32
count = 67584
fill = random 1
output = yes

[kernel odd_even_sort]
code = odd_even_sort.sass
grid = 528
block = 64
args = keys
