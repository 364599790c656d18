; Eight warps fill about 36 lines word by word.

[buffer data]
type = u32
count = 262144

[buffer lanes]
type = u32
count = 32
fill = list 0 16 32 48 64 80 96 112 128 144 160 176 192 208 224 240 256 272 288 304 320 336 352 368 384 400 416 432 448 464 480 496

[kernel store_4]
code = traffic.sass
grid = 1
block = 256
args = data, lanes, u32:64, u32:1048575, u32:32768, u32:4, u32:0
