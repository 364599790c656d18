; Each thread claims a scattered slot by compare-and-swap.

[buffer keys]
type = u32
count = 524288
fill = random 1 1048576

[buffer slots]
type = u32
count = 1048576
output = yes

[buffer won]
type = u32
count = 524288

[kernel claim_slots]
code = claim_slots.sass
grid = 2048
block = 256
args = keys, slots, won
