; One round of shortest paths, edge by edge.

[buffer from]
type = i32
count = 524288
fill = random 1 262144

[buffer to]
type = i32
count = 524288
fill = random 2 262144

[buffer old]
type = i32
count = 262144
fill = random 3 1000

[buffer next]
type = i32
count = 262144
fill = const 600
output = yes

[kernel relax_edges]
code = relax_edges.sass
grid = 2048
block = 256
args = from, to, old, next
