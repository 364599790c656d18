; Reads 12 MiB in turn with a stream that is to be evicted first.

[buffer data]
type = u32
count = 53477376

[kernel hinted]
code = reuse.sass
grid = 264
block = 1024
args = data, u32:12582912, u32:50331648, u32:4, u32:0, u32:1
