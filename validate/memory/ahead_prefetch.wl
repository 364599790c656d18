; Prefetches one word of every four lines.

[buffer data]
type = u32
count = 67108864

[buffer lanes]
type = u32
count = 32
fill = list 0 512 1024 1536 2048 2560 3072 3584 4096 4608 5120 5632 6144 6656 7168 7680 8192 8704 9216 9728 10240 10752 11264 11776 12288 12800 13312 13824 14336 14848 15360 15872

[kernel prefetch_l2]
code = traffic.sass
grid = 132
block = 256
args = data, lanes, u32:1, u32:268435455, u32:65536, u32:16384, u32:0
