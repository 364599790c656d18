; Writes seven words a thread, one by one.

[buffer out]
type = u32
count = 3670016
output = yes

[kernel fields_words_7]
code = fields.sass
grid = 2048
block = 256
args = out, u32:1
