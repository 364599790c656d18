; All SMs read 8 MiB again and again.

[buffer data]
type = u32
count = 2097152

[buffer lanes]
type = u32
count = 32
fill = list 0 4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64 68 72 76 80 84 88 92 96 100 104 108 112 116 120 124

[kernel pass_4]
code = traffic.sass
grid = 264
block = 1024
args = data, lanes, u32:32, u32:8388607, u32:16512, u32:128, u32:0
