; All lanes load the same of bytes.

[buffer data]
type = u32
count = 65536

[kernel bytes_rows]
code = narrow.sass
grid = 1
block = 1024
args = data, u32:64, u32:0, u32:0, u32:0
