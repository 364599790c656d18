; Sums by key, first in shared memory.

[buffer keys]
type = i32
count = 1048576
fill = random 1 512

[buffer values]
type = i32
count = 1048576
fill = random 2 100

[buffer sums]
type = i32
count = 512
output = yes

[kernel group_sums]
code = group_sums.sass
grid = 264
block = 512
args = keys, values, sums, i32:1048576
