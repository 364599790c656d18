; Reads scattered pieces of 64 bytes from DRAM.

[buffer data]
type = u32
count = 67108864

[buffer lanes]
type = u32
count = 32
fill = list 0 16 32 48 64 80 96 112 128 144 160 176 192 208 224 240 256 272 288 304 320 336 352 368 384 400 416 432 448 464 480 496

[kernel pass_16]
code = traffic.sass
grid = 264
block = 1024
args = data, lanes, u32:8, u32:268435455, u32:16384, u32:512, u32:6
