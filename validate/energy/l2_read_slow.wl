; Loads from L2, by too few warps to fill the crossbar.

[buffer data]
type = f32
count = 2097152
fill = random 1

[kernel read]
code = energy.sass
grid = 132
block = 64
args = data, u32:256, u32:524288, u32:1
