; Scattered loads of 64 bits that hit in L1.

[buffer data]
type = u32
count = 65536

[buffer lanes]
type = u32
count = 32
fill = list 2816 1992 96 2416 2808 1800 2184 272 3464 2080 3080 2440 3408 1432 3240 952 1360 208 1648 1312 2456 952 104 3112 2800 1392 3568 1896 1136 3352 3648 3328

[kernel load_8]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:64, u32:262143, u32:0, u32:0, u32:0
