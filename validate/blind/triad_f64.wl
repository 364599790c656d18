; The triad of three vectors of doubles.

[buffer a]
type = f64
count = 1048576
fill = random 1

[buffer b]
type = f64
count = 1048576
fill = random 2

[buffer c]
type = f64
count = 1048576
output = yes

[kernel triad_f64]
code = triad_f64.sass
grid = 4096
block = 256
args = a, b, c, f64:3
