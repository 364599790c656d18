; All lanes store the same 128 bits.

[buffer data]
type = u32
count = 262144

[buffer lanes]
type = u32
count = 32
fill = list 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0

[kernel store_16]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:32, u32:1048575, u32:32768, u32:4096, u32:0
