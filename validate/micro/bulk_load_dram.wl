; The cycles for 32 bulk loads of 16 KiB from DRAM, in each SM.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 132
output = yes

[buffer data]
type = u8
count = 69206016

[kernel bulk_load]
code = hopper.sass
grid = 132
block = 1
shared = 140000
args = progress, u32:32, data, u32:16384, u32:32, u32:8
