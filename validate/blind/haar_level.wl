; One level of a Haar wavelet transform of a picture.

[buffer in]
type = f32
count = 2097152
fill = random 1

[buffer out]
type = f32
count = 2097152
output = yes

[kernel haar_level]
code = haar_level.sass
grid = 32, 64
block = 32, 8
args = in, out, i32:2048, i32:1024
