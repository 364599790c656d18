; Adds the sizes of packets to four hashed rows of counters.

[buffer addresses]
type = u32
count = 409600
fill = random 1 1073741824

[buffer sizes]
type = u16
count = 204800
fill = random 2 1500

[buffer sketch]
type = u32
count = 131072
output = yes

[kernel flow_sketch]
code = flow_sketch.sass
grid = 800
block = 256
args = addresses, sizes, sketch, i32:15
