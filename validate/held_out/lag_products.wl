; The autocorrelation of each frame of a signal at 64 lags.

[buffer signal]
type = f32
count = 640000
fill = random 1

[buffer out]
type = f32
count = 128000
output = yes

[kernel lag_products]
code = lag_products.sass
grid = 2000
block = 64
args = signal, out, i32:320
