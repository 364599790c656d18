; Unlike instructions in an unrolled loop, in every third lane.

[buffer data]
type = f32
count = 4096
fill = random 1

[kernel mixture_unrolled]
code = plain.sass
grid = 132
block = 1024
args = data, u32:480, u32:0x49249249
