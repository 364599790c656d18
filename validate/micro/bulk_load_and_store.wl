; The cycles for 100 bulk loads of 16 KiB with stores of 4 KiB, in each SM.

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
count = 11534336

[kernel bulk_load_and_store]
code = hopper.sass
grid = 132
block = 1
shared = 140000
warmup = 1
args = progress, u32:100, data, u32:16384
