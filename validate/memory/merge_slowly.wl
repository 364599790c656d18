; One warp stores to four lines, with pauses.

[buffer data]
type = u32
count = 262144

[buffer lanes]
type = u32
count = 32
fill = list 0 128 256 384 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff

[kernel store_slowly]
code = traffic.sass
grid = 1
block = 32
args = data, lanes, u32:32, u32:1048575, u32:0, u32:0, u32:0
