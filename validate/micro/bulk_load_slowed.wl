; The cycles for 64 bulk loads of 32 KiB from L2 in each SM, while MMAs lower the clock.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 264
output = yes

[buffer data]
type = u8
count = 17825792

[kernel bulk_load_slowed]
code = hopper.sass
grid = 132
block = 64
shared = 140000
warmup = 1
args = progress, u32:64, data, u32:32768
