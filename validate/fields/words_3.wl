; Writes three words a thread, one by one.

[buffer out]
type = u32
count = 3145728
output = yes

[kernel fields_words_3]
code = fields.sass
grid = 4096
block = 256
args = out, u32:1
