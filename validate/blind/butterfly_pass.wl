; One pass of a Fourier transform over global memory.

[buffer in]
type = f32
count = 2097152
fill = random 1

[buffer out]
type = f32
count = 2097152
output = yes

[kernel butterfly_pass]
code = butterfly_pass.sass
grid = 2048
block = 256
args = in, out, i32:64, i32:524288
