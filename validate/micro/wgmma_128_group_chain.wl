; The cycles for 50 times two groups of four WGMMAs, each with its wait.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 4
output = yes

[kernel wgmma_128_group_chain]
code = hopper.sass
grid = 1
block = 128
shared = 140000
warmup = 1
args = progress, u32:50
