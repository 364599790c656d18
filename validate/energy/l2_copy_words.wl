; A copy of 8 MiB within L2, with a thread for each float.

[buffer data]
type = f32
count = 4194304
fill = random 1

[kernel copy_words]
code = plain.sass
grid = 8192
block = 256
args = data, u32:2097152
