; The cycles for 100 barriers of two blocks, with their fences, in 32 warps each.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 64
output = yes

[kernel cluster_fence]
code = hopper.sass
grid = 2
block = 1024
cluster = 2
shared = 140000
warmup = 1
args = progress, u32:100
