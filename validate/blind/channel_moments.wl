; The mean and variance of each channel of a batch.

[buffer in]
type = f32
count = 2097152
fill = random 1

[buffer out]
type = f32
count = 512
output = yes

[kernel channel_moments]
code = channel_moments.sass
grid = 256
block = 256
args = in, out, i32:32
