; The least hash of each document's words under each of 128 seeds.

[buffer words]
type = u32
count = 256000
fill = random 1 1000000

[buffer lengths]
type = i32
count = 2000
fill = random 2 88

[buffer out]
type = u32
count = 256000
output = yes

[kernel min_hashes]
code = min_hashes.sass
grid = 2000
block = 128
args = words, lengths, out, i32:128
