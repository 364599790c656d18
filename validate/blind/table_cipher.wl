; Rounds of a cipher that looks up tables in shared memory.

[buffer table]
type = u32
count = 1024
fill = random 1

[buffer blocks]
type = u32
count = 262144
fill = random 2
output = yes

[kernel table_cipher]
code = table_cipher.sass
grid = 256
block = 256
args = table, blocks
