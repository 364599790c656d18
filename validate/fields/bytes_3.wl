; Writes three bytes a thread, one by one.

[buffer out]
type = u8
count = 6291456
output = yes

[kernel fields_bytes_3]
code = fields.sass
grid = 8192
block = 256
args = out, u32:1
