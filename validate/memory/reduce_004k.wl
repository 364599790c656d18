; Scattered adds on 4 KiB, which lies in eight slices.

[buffer data]
type = u32
count = 1024

[buffer lanes]
type = u32
count = 32
fill = list 0 4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64 68 72 76 80 84 88 92 96 100 104 108 112 116 120 124

[kernel reduce_u32]
code = traffic.sass
grid = 132
block = 1024
args = data, lanes, u32:1, u32:4095, u32:65536, u32:512, u32:3
