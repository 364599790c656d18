; Writes a word of each sector of 8 MiB.

[buffer data]
type = u32
count = 67108864

[buffer lanes]
type = u32
count = 32
fill = list 0 32 64 96 128 160 192 224 256 288 320 352 384 416 448 480 512 544 576 608 640 672 704 736 768 800 832 864 896 928 960 992

[kernel store_4]
code = traffic.sass
grid = 256
block = 256
args = data, lanes, u32:1, u32:268435455, u32:4096, u32:1024, u32:0
