; Shuffles.

[buffer data]
type = u32
count = 4096

[buffer lanes]
type = u32
count = 32
fill = list 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0

[kernel shuffle]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:64, u32:16383, u32:0, u32:0, u32:0
