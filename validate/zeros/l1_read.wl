; As ../energy/l1_read.wl, on zeros.

[buffer data]
type = u32
count = 4096
fill = zero

[kernel cached_read]
code = ../energy/energy.sass
grid = 132
block = 512
args = data, u32:256, u32:1024, u32:1
