; Loads of scattered floats from DRAM.

[buffer data]
type = f32
count = 67108864
fill = random 1

[kernel load_scattered]
code = plain.sass
grid = 8192
block = 256
args = data, u32:67108864
