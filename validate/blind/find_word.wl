; Each thread compares a pattern with the text at its place.

[buffer text]
type = u8
count = 2097160
fill = random 1 4

[buffer pattern]
type = u8
count = 8
fill = random 2 4

[buffer count]
type = u32
count = 1
output = yes

[kernel find_word]
code = find_word.sass
grid = 8192
block = 256
args = text, pattern, count, i32:6
