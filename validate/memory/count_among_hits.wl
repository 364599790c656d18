; Scattered atomics on 256 KiB, after which each warp adds to one counter.

[buffer table]
type = u32
count = 65536

[buffer counter]
type = u32
count = 1

[kernel count]
code = counter.sass
grid = 2048
block = 256
args = table, counter, u32:65535, u32:32
