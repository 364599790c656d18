; One warp alone, whose lanes all hit in one data bank.

[buffer data]
type = u32
count = 65536

[buffer lanes]
type = u32
count = 32
fill = list 0 128 256 384 512 640 768 896 1024 1152 1280 1408 1536 1664 1792 1920 2048 2176 2304 2432 2560 2688 2816 2944 3072 3200 3328 3456 3584 3712 3840 3968

[kernel load_4]
code = traffic.sass
grid = 1
block = 32
args = data, lanes, u32:128, u32:262143, u32:0, u32:0, u32:0
