; Marches rays through a volume until each is nearly opaque.

[buffer volume]
type = u8
count = 2097152
fill = random 1 256

[buffer out]
type = f32
count = 147456
output = yes

[kernel march_fog]
code = march_fog.sass
grid = 24, 48
block = 16, 8
args = volume, out, i32:128, i32:384
