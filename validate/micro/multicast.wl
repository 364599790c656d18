; The cycles for 100 multicasts of 16 KiB from each of four blocks.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 4
output = yes

[buffer data]
type = u8
count = 1048576

[kernel multicast]
code = hopper.sass
grid = 4
block = 1
cluster = 4
shared = 140000
warmup = 1
args = progress, u32:100, data, u32:16384, u32:4, u32:4
