; Reads one of each five words, and writes all five.

[buffer out]
type = u32
count = 2621440
output = yes

[kernel fields_update_all]
code = fields.sass
grid = 2048
block = 256
args = out, u32:1
