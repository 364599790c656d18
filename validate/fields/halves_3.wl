; Writes three halves a thread, one by one.

[buffer out]
type = u16
count = 3145728
output = yes

[kernel fields_halves_3]
code = fields.sass
grid = 4096
block = 256
args = out, u32:1
