; The cycles for 200 bulk stores of 4 KiB, in each SM.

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
count = 3145728

[kernel bulk_store]
code = hopper.sass
grid = 132
block = 1
shared = 140000
warmup = 1
args = progress, u32:200, data, u32:4096, u32:4, u32:4
