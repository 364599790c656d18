; Writes two of each five words.

[buffer out]
type = u32
count = 2621440
output = yes

[kernel fields_some_words]
code = fields.sass
grid = 2048
block = 256
args = out, u32:1
