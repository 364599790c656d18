; A gradient step followed by shrinking toward zero, four values at a time.

[buffer x]
type = f32
count = 2400000
fill = random 1

[buffer slope]
type = f32
count = 2400000
fill = random 2

[buffer out]
type = f32
count = 2400000
output = yes

[kernel soft_threshold]
code = soft_threshold.sass
grid = 1056
block = 256
args = x, slope, out, f32:0.7, f32:0.1, i32:600000
