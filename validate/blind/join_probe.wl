; The probe of a hash join, with buckets of four keys.

[buffer keys]
type = u32
count = 524288
fill = random 1 64

[buffer table]
type = u32
count = 1048576
fill = random 2 64

[buffer found]
type = u8
count = 524288
output = yes

[kernel join_probe]
code = join_probe.sass
grid = 2048
block = 256
args = keys, table, found
