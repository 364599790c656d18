; Solves a system of five equations in each thread, in double precision.

[buffer systems]
type = f64
count = 2457600
fill = random 1

[buffer out]
type = f64
count = 409600
output = yes

[kernel solve_fives]
code = solve_fives.sass
grid = 640
block = 128
args = systems, out, i32:81920
