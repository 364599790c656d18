; Counts the common neighbours of pairs of vertices by merging lists kept as gaps.

[buffer pairs]
type = i32
count = 262144
fill = random 1 50000

[buffer degrees]
type = i32
count = 50000
fill = random 2 32

[buffer gaps]
type = u8
count = 1600000
fill = random 3 8

[buffer out]
type = i32
count = 131072
output = yes

[kernel common_friends]
code = common_friends.sass
grid = 1024
block = 128
args = pairs, degrees, gaps, out, i32:32
