; One lane of every warp adds to one word, and takes the old value.

[buffer data]
type = u32
count = 4096

[buffer lanes]
type = u32
count = 32
fill = list 0 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff

[kernel atomic_u32]
code = traffic.sass
grid = 132
block = 256
args = data, lanes, u32:8, u32:16383, u32:0, u32:0, u32:0
