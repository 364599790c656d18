; Asynchronous copies past L1.

[buffer data]
type = u32
count = 262144

[buffer lanes]
type = u32
count = 32
fill = list 0 16 32 48 64 80 96 112 128 144 160 176 192 208 224 240 256 272 288 304 320 336 352 368 384 400 416 432 448 464 480 496

[kernel copy_rows]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:128, u32:1048575, u32:33280, u32:4096, u32:0
