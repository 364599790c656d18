; The cycles for 20 times eight wide loads from another block, in 16 warps.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 32
output = yes

[kernel remote_load_wide]
code = hopper.sass
grid = 2
block = 512
cluster = 2
shared = 140000
warmup = 1
args = progress, u32:20, u32:16
