; A copy of 48 MiB within DRAM, with a thread for each float.

[buffer data]
type = f32
count = 25165824
fill = random 1

[kernel copy_words]
code = plain.sass
grid = 49152
block = 256
args = data, u32:12582912
