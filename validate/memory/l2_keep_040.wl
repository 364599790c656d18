; Reads 40 MiB round and round.

[buffer data]
type = u32
count = 10502144

[kernel hinted]
code = reuse.sass
grid = 264
block = 1024
args = data, u32:42008576, u32:0, u32:4, u32:0, u32:0
