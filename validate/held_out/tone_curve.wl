; Maps bright pixels of three floats to bytes with a gamma curve.

[buffer in]
type = f32
count = 2764800
fill = random 1

[buffer out]
type = u8
count = 2764800
output = yes

[kernel tone_curve]
code = tone_curve.sass
grid = 3600
block = 256
args = in, out, f32:2.5, f32:0.4545
