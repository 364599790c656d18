; Restricts a grid of doubles to half its size with full weighting.

[buffer fine]
type = f64
count = 2362369
fill = random 1

[buffer coarse]
type = f64
count = 589824
output = yes

[kernel coarsen_grid]
code = coarsen_grid.sass
grid = 48, 48
block = 16, 16
args = fine, coarse, i32:768
