; The cycles for 100 bulk copies of 16 KiB to another block.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 2
output = yes

[kernel remote_copy]
code = hopper.sass
grid = 2
block = 1
cluster = 2
shared = 140000
warmup = 1
args = progress, u32:100, u32:16384
