; Loads of 128 bits past L1, each lane in its own line.

[buffer data]
type = u32
count = 262144

[buffer lanes]
type = u32
count = 32
fill = list 0 144 288 432 576 720 864 1008 1152 1296 1440 1584 1728 1872 2016 2160 2304 2448 2592 2736 2880 3024 3168 3312 3456 3600 3744 3888 4032 4176 4320 4464

[kernel pass_16]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:32, u32:1048575, u32:32768, u32:4096, u32:0
