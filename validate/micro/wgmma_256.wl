; The cycles for 100 groups of four WGMMAs with 256 columns.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 4
output = yes

[kernel wgmma_256]
code = hopper.sass
grid = 1
block = 128
shared = 140000
warmup = 1
args = progress, u32:100
