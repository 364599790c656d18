; Reads 12 MiB that are to be evicted last, in turn with a stream.

[buffer data]
type = u32
count = 53477376

[kernel hinted]
code = reuse.sass
grid = 264
block = 1024
args = data, u32:12582912, u32:50331648, u32:4, u32:2, u32:0
