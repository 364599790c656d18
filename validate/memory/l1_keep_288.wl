; Reads 288 KiB round and round.

[buffer data]
type = u32
count = 73728

[kernel normal]
code = reuse.sass
grid = 1
block = 256
args = data, u32:294912, u32:0, u32:8, u32:0, u32:0
