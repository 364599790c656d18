; The cycles for 100 stores to another block, each with a barrier.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 32
output = yes

[kernel remote_store_fence]
code = hopper.sass
grid = 4
block = 256
cluster = 4
shared = 140000
warmup = 1
args = progress, u32:100
