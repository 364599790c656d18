; All warps add to one line, and take the old values.

[buffer data]
type = u32
count = 4096

[buffer lanes]
type = u32
count = 32
fill = list 0 4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64 68 72 76 80 84 88 92 96 100 104 108 112 116 120 124

[kernel atomic_u32]
code = traffic.sass
grid = 132
block = 256
args = data, lanes, u32:4, u32:16383, u32:0, u32:0, u32:0
