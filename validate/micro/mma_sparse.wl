; The cycles for 100 times 16 sparse MMAs, in 16 warps.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 16
output = yes

[kernel mma_sparse]
code = hopper.sass
grid = 1
block = 512
shared = 140000
warmup = 1
args = progress, u32:100
