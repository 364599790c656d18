; Loads of consecutive floats that hit in L1.

[buffer data]
type = f32
count = 8192
fill = random 1

[kernel load_words]
code = plain.sass
grid = 132
block = 512
args = data, u32:80, u32:4096, u32:1
