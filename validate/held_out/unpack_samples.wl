; Unpacks pairs of 12-bit samples from three bytes and scales them.

[buffer packed]
type = u8
count = 4500000
fill = random 1 256

[buffer out]
type = f32
count = 3000000
output = yes

[kernel unpack_samples]
code = unpack_samples.sass
grid = 2930
block = 512
args = packed, out, f32:0.00048828125, i32:1500000
