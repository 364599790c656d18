; Loads past L1, each lane in its own line and data bank.

[buffer data]
type = u32
count = 262144

[buffer lanes]
type = u32
count = 32
fill = list 0 132 264 396 528 660 792 924 1056 1188 1320 1452 1584 1716 1848 1980 2112 2244 2376 2508 2640 2772 2904 3036 3168 3300 3432 3564 3696 3828 3960 4092

[kernel pass_4]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:32, u32:1048575, u32:32768, u32:4096, u32:0
