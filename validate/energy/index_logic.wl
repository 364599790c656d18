; Logic on small integers.

[buffer data]
type = f32
count = 4096
fill = random 1

[kernel index_logic]
code = plain.sass
grid = 132
block = 512
args = data, u32:80
