; Rates of six reactions at each cell's temperature, in double precision.

[buffer heat]
type = f64
count = 327680
fill = random 1

[buffer laws]
type = f64
count = 18
fill = random 2

[buffer out]
type = f64
count = 1966080
output = yes

[kernel reaction_rates]
code = reaction_rates.sass
grid = 2560
block = 128
args = heat, laws, out, i32:327680
