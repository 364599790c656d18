; All lanes load the same 64 bits.

[buffer data]
type = u32
count = 65536

[buffer lanes]
type = u32
count = 32
fill = list 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0

[kernel load_8]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:64, u32:262143, u32:0, u32:0, u32:0
