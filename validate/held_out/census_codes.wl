; Codes each pixel by which of its 24 neighbours are darker.

[buffer in]
type = u8
count = 929616
fill = random 1 256

[buffer out]
type = u32
count = 921600
output = yes

[kernel census_codes]
code = census_codes.sass
grid = 20, 180
block = 64, 4
args = in, out, i32:1280
