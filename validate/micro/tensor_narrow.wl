; The cycles for 200 loads of a tile of 256 rows of 32 bytes.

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

[buffer maps]
type = u8
count = 128

[kernel tensor_load]
code = hopper.sass
grid = 1
block = 1
shared = 140000
warmup = 1
args = progress, u32:200, data, maps, u32:32, u32:256, u32:4, u32:8
