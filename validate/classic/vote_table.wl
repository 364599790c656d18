; Scattered adds on a table of 256 KiB.

[buffer keys]
type = u32
count = 1048576
fill = random 1 65536

[buffer table]
type = u32
count = 65536
output = yes

[kernel vote_table]
code = vote_table.sass
grid = 1024
block = 256
args = keys, table
