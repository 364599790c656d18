; One diagonal of tiles in a global alignment.

[buffer score]
type = i32
count = 1050625
fill = random 1 20
output = yes

[buffer cost]
type = i32
count = 1050625
fill = random 2 9

[kernel align_tile]
code = align_tile.sass
grid = 64
block = 16
args = score, cost, i32:1025
