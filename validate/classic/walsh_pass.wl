; A radix-4 pass of the Walsh transform over global memory.

[buffer v]
type = f32
count = 4194304
fill = random 1
output = yes

[kernel walsh_pass]
code = walsh_pass.sass
grid = 4096
block = 256
args = v, i32:16384
