; One step of Floyd and Warshall.

[buffer d]
type = i32
count = 1048576
fill = random 1 1000

[buffer next]
type = i32
count = 1048576
output = yes

[kernel shortest_via]
code = shortest_via.sass
grid = 32, 64
block = 32, 16
args = d, next, i32:1024, i32:77
