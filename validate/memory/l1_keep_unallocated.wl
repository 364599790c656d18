; Reads 128 KiB that are not to be kept.

[buffer data]
type = u32
count = 163840

[kernel unallocated]
code = reuse.sass
grid = 1
block = 256
args = data, u32:131072, u32:65536, u32:8, u32:0, u32:0
