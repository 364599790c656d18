; A bias and a threshold on a small matrix.

[buffer in]
type = f32
count = 128000
fill = random 1
output = yes

[buffer bias]
type = f32
count = 1000
fill = random 2

[kernel bias_relu]
code = bias_relu.sass
grid = 500
block = 256
args = in, bias, i32:1000
