; As ../energy/float_sums.wl, on zeros.

[buffer data]
type = f32
count = 4096
fill = zero

[kernel float_sums]
code = ../energy/plain.sass
grid = 132
block = 512
args = data, u32:120
