; All warps add to one row of doubles.

[buffer data]
type = u32
count = 4096

[buffer lanes]
type = u32
count = 32
fill = list 0 8 16 24 32 40 48 56 64 72 80 88 96 104 112 120 128 136 144 152 160 168 176 184 192 200 208 216 224 232 240 248

[kernel reduce_f64]
code = traffic.sass
grid = 132
block = 256
args = data, lanes, u32:4, u32:16383, u32:0, u32:0, u32:0
