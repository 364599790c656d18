; A median of five samples.

[buffer in]
type = f32
count = 1048580
fill = random 1

[buffer out]
type = f32
count = 1048576
output = yes

[kernel median_five]
code = median_five.sass
grid = 4096
block = 256
args = in, out
