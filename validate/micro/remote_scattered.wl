; The cycles for 10 times eight additions that 16 warps scatter over four blocks.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 64
output = yes

[kernel remote_spread]
code = hopper.sass
grid = 4
block = 512
cluster = 4
shared = 140000
warmup = 1
args = progress, u32:10, u32:4, u32:4, u32:4
