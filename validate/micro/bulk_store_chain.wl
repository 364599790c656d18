; The cycles for 100 bulk stores of 16 bytes, each with its wait.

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

[kernel bulk_store_chain]
code = hopper.sass
grid = 1
block = 1
shared = 140000
warmup = 1
args = progress, u32:100, data, u32:16, u32:4, u32:4
