; The bit-reversal permutation of complex numbers.

[buffer in]
type = f32
count = 1048576
fill = random 1

[buffer out]
type = f32
count = 1048576
output = yes

[kernel reverse_bits]
code = reverse_bits.sass
grid = 2048
block = 256
args = in, out
