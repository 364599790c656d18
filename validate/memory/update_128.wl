; Reads 128 MiB and writes it back.

[buffer data]
type = u32
count = 67108864

[buffer lanes]
type = u32
count = 32
fill = list 0 4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64 68 72 76 80 84 88 92 96 100 104 108 112 116 120 124

[kernel load_then_store]
code = traffic.sass
grid = 32768
block = 256
args = data, lanes, u32:1, u32:268435455, u32:512, u32:128, u32:0
