; Assigns each key to a shard by a consistent hash that jumps forward.

[buffer keys]
type = u64
count = 327680
fill = random 1 1073741824

[buffer out]
type = i32
count = 327680
output = yes

[kernel choose_shards]
code = choose_shards.sass
grid = 1280
block = 256
args = keys, out, i32:1000
