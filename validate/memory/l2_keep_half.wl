; Reads 12 MiB of which half are to be evicted first and half last.

[buffer data]
type = u32
count = 11534336

[kernel hinted]
code = reuse.sass
grid = 264
block = 1024
args = data, u32:12582912, u32:8388608, u32:4, u32:3, u32:0
