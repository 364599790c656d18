; The cycles for 100 bulk loads of 48 KiB from L2, four at a time.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 1
output = yes

[buffer data]
type = u8
count = 1048576

[kernel bulk_load]
code = hopper.sass
grid = 1
block = 1
shared = 200000
warmup = 1
args = progress, u32:100, data, u32:49152, u32:4, u32:4
