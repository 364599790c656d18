; The cycles for 100 groups of WGMMAs, and for FP32 work in another warpgroup.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 8
output = yes

[kernel wgmma_beside_fp32]
code = hopper.sass
grid = 1
block = 256
shared = 140000
warmup = 1
args = progress, u32:100
