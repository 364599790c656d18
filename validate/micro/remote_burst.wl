; The cycles for 20 bursts of 32 scattered additions to another block.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 2
output = yes

[kernel remote_burst]
code = hopper.sass
grid = 2
block = 32
cluster = 2
shared = 140000
warmup = 1
args = progress, u32:20, u32:32
