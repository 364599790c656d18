; Threads append to one queue, each with an atomic of its own.

[buffer v]
type = u32
count = 131072
fill = random 1 64

[buffer tails]
type = u32
count = 64

[buffer queue]
type = u32
count = 131072

[buffer sum]
type = u32
count = 131072
output = yes

[kernel queue_append]
code = queue_append.sass
grid = 512
block = 256
args = v, tails, queue, sum
