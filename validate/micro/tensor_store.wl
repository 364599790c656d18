; The cycles for 100 stores of a tile of 128 by 128 bytes.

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

[kernel tensor_store]
code = hopper.sass
grid = 1
block = 1
shared = 140000
warmup = 1
args = progress, u32:100, data, maps, u32:128, u32:128
