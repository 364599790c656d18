; Scattered atomics on 16 MiB.

[buffer table]
type = u32
count = 4194304

[buffer counter]
type = u32
count = 1

[kernel count]
code = counter.sass
grid = 2048
block = 256
args = table, counter, u32:4194303, u32:1048576
