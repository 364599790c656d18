; Atomic additions to 1 MiB of floats.

[buffer data]
type = f32
count = 262144
fill = random 1

[kernel add_words]
code = plain.sass
grid = 16384
block = 256
args = data, u32:262144
