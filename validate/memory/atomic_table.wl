; Scattered adds on 256 KiB that return the old value.

[buffer data]
type = u32
count = 65536

[buffer lanes]
type = u32
count = 32
fill = list 0 4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64 68 72 76 80 84 88 92 96 100 104 108 112 116 120 124

[kernel atomic_u32]
code = traffic.sass
grid = 264
block = 1024
args = data, lanes, u32:2, u32:262143, u32:65536, u32:512, u32:2
