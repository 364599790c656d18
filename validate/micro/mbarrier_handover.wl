; The cycles for 100 rounds in which two warps wake each other.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 2
output = yes

[kernel mbarrier_handover]
code = hopper.sass
grid = 1
block = 64
shared = 140000
warmup = 1
args = progress, u32:100
