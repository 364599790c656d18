; How deep in brackets each byte lies, by a scan within each block.

[buffer text]
type = u8
count = 1536000
fill = random 1 128

[buffer depths]
type = i16
count = 1536000
output = yes

[kernel bracket_depths]
code = bracket_depths.sass
grid = 3000
block = 512
args = text, depths
