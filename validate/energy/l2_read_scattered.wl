; Loads of scattered floats from L2.

[buffer data]
type = f32
count = 2097152
fill = random 1

[kernel load_scattered]
code = plain.sass
grid = 8192
block = 256
args = data, u32:2097152
