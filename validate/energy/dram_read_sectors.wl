; Loads of one sector in each line, from DRAM.

[buffer data]
type = f32
count = 67108864
fill = random 1

[kernel read]
code = energy.sass
grid = 128
block = 1024
args = data, u32:16, u32:16777216, u32:8
