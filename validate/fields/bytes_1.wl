; Writes one byte a thread.

[buffer out]
type = u8
count = 2097152
output = yes

[kernel fields_bytes_1]
code = fields.sass
grid = 8192
block = 256
args = out, u32:1
