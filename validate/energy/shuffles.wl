; Shuffles of floats.

[buffer data]
type = f32
count = 4096
fill = random 1

[kernel shuffles]
code = plain.sass
grid = 132
block = 512
args = data, u32:160
