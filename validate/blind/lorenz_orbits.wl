; Runge-Kutta steps in doubles.

[buffer start]
type = f64
count = 32768
fill = random 1

[buffer end]
type = f64
count = 32768
output = yes

[kernel lorenz_orbits]
code = lorenz_orbits.sass
grid = 256
block = 128
args = start, end, i32:100
