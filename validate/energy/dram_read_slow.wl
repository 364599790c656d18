; Loads of 64 MiB from DRAM, by too few warps to fill its bus.

[buffer data]
type = f32
count = 16777216
fill = random 1

[kernel read]
code = energy.sass
grid = 128
block = 128
args = data, u32:256, u32:4194304, u32:1
