; The cycles for 50 bursts of 32 bulk loads.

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

[kernel bulk_burst]
code = hopper.sass
grid = 1
block = 32
shared = 140000
warmup = 1
args = progress, u32:50, data
