; Reads 128 KiB in turn with a stream that is to be evicted first.

[buffer data]
type = u32
count = 294912

[kernel beside_first]
code = reuse.sass
grid = 1
block = 256
args = data, u32:131072, u32:131072, u32:8, u32:0, u32:0
