; The cycles for 64 bulk loads of 32 KiB in each SM, with its neighbour 8 KiB ahead in the same data.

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
count = 17825792

[kernel bulk_load_alike]
code = hopper.sass
grid = 132
block = 1
shared = 140000
warmup = 1
args = progress, u32:64, data, u32:32768, u32:4, u32:2, u32:66, u32:8192
