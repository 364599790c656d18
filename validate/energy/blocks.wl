; Many blocks that end at once.

[buffer data]
type = f32
count = 4096
fill = random 1

[kernel blocks]
code = plain.sass
grid = 16384
block = 512
args = data, u32:8388608
