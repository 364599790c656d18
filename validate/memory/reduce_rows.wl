; Adds to whole lines all over L2.

[buffer data]
type = u32
count = 1048576

[buffer lanes]
type = u32
count = 32
fill = list 0 4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64 68 72 76 80 84 88 92 96 100 104 108 112 116 120 124

[kernel reduce_u32]
code = traffic.sass
grid = 264
block = 1024
args = data, lanes, u32:16, u32:4194303, u32:512, u32:4325376, u32:0
