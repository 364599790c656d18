; As ../energy/dram_read.wl, on zeros.

[buffer data]
type = u32
count = 33554432
fill = zero

[kernel read]
code = ../energy/energy.sass
grid = 128
block = 1024
args = data, u32:64, u32:8388608, u32:1
