; All lanes of every warp add to one word.

[buffer data]
type = u32
count = 4096

[buffer lanes]
type = u32
count = 32
fill = list 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0

[kernel reduce_u32]
code = traffic.sass
grid = 132
block = 128
args = data, lanes, u32:1, u32:16383, u32:0, u32:0, u32:0
