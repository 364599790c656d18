; The cycles for 100 times eight arrivals, in 32 warps.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 32
output = yes

[kernel mbarrier_arrivals]
code = hopper.sass
grid = 1
block = 1024
shared = 140000
warmup = 1
args = progress, u32:100
