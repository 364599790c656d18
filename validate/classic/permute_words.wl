; A permutation that writes scattered words.

[buffer v]
type = u32
count = 2097152
fill = random 1

[buffer out]
type = u32
count = 2097152
output = yes

[kernel permute_words]
code = permute_words.sass
grid = 8192
block = 256
args = v, out
