; Keys set three bits each of a Bloom filter.

[buffer keys]
type = u32
count = 262144
fill = random 1

[buffer bits]
type = u32
count = 262144
output = yes

[kernel bloom_insert]
code = bloom_insert.sass
grid = 1024
block = 256
args = keys, bits
