; Three bytes become four letters.

[buffer in]
type = u8
count = 1572864
fill = random 1

[buffer out]
type = u8
count = 2097152
output = yes

[kernel encode_base64]
code = encode_base64.sass
grid = 2048
block = 256
args = in, out
