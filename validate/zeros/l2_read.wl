; As ../energy/l2_read.wl, on zeros.

[buffer data]
type = u32
count = 2097152
fill = zero

[kernel read]
code = ../energy/energy.sass
grid = 132
block = 512
args = data, u32:64, u32:524288, u32:1
