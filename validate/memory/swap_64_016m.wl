; Scattered compare-and-swaps on 16 MiB that miss in L2.

[buffer data]
type = u32
count = 4194304

[buffer lanes]
type = u32
count = 32
fill = list 0 8 16 24 32 40 48 56 64 72 80 88 96 104 112 120 128 136 144 152 160 168 176 184 192 200 208 216 224 232 240 248

[kernel swap_64]
code = traffic.sass
grid = 132
block = 1024
args = data, lanes, u32:1, u32:16777215, u32:65536, u32:512, u32:3
