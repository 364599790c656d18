; The cycles for 200 groups of WGMMAs, and for bulk loads beside them.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 5
output = yes

[buffer data]
type = u8
count = 1048576

[kernel wgmma_beside_copies]
code = hopper.sass
grid = 1
block = 160
shared = 140000
warmup = 1
args = progress, u32:200, data, u32:32768
