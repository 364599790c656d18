; All warps store to one word.

[buffer data]
type = u32
count = 262144

[buffer lanes]
type = u32
count = 32
fill = list 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0

[kernel store_4]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:64, u32:1048575, u32:0, u32:0, u32:0
