; Reads 216 KiB round and round.

[buffer data]
type = u32
count = 55296

[kernel normal]
code = reuse.sass
grid = 1
block = 256
args = data, u32:221184, u32:0, u32:8, u32:0, u32:0
