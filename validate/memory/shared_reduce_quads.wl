; Shared atomics, four lanes to a word.

[buffer data]
type = u32
count = 4096

[buffer lanes]
type = u32
count = 32
fill = list 0 0 0 0 4 4 4 4 8 8 8 8 12 12 12 12 16 16 16 16 20 20 20 20 24 24 24 24 28 28 28 28

[kernel shared_reduce]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:32, u32:16383, u32:0, u32:0, u32:0
