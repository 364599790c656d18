; The cycles for 4 tries at an mbarrier that fail.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 1
output = yes

[kernel mbarrier_patience]
code = hopper.sass
grid = 1
block = 32
shared = 140000
warmup = 1
args = progress, u32:4
