; The cycles for 100 groups of four WGMMAs with 128 columns, in each of three warpgroups.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 12
output = yes

[kernel wgmma_128]
code = hopper.sass
grid = 1
block = 384
shared = 140000
warmup = 1
args = progress, u32:100
