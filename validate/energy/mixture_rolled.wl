; Unlike instructions in a short loop.

[buffer data]
type = f32
count = 4096
fill = random 1

[kernel mixture_rolled]
code = plain.sass
grid = 132
block = 1024
args = data, u32:400, u32:0xffffffff
