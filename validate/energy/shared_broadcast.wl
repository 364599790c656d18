; Shared loads of one word by all lanes.

[buffer data]
type = f32
count = 4096
fill = random 1

[kernel shared_broadcast]
code = plain.sass
grid = 132
block = 512
args = data, u32:80
