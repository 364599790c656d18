; One step of two chemicals that spread and react.

[buffer in]
type = f32
count = 2400000
fill = random 1

[buffer out]
type = f32
count = 2400000
output = yes

[kernel grow_patterns]
code = grow_patterns.sass
grid = 38, 125
block = 32, 8
args = in, out, i32:1200, i32:1000, f32:0.035, f32:0.065
