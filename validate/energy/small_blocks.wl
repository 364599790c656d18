; Many blocks of one warp that end at once.

[buffer data]
type = f32
count = 4096
fill = random 1

[kernel blocks]
code = plain.sass
grid = 32768
block = 32
args = data, u32:8388608
