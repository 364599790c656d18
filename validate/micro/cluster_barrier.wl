; The cycles for 100 barriers of two blocks.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 2
output = yes

[kernel cluster_barrier]
code = hopper.sass
grid = 2
block = 32
cluster = 2
shared = 140000
warmup = 1
args = progress, u32:100
