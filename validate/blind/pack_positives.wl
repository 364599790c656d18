; Each block packs the values that pass a test, by ballots.

[buffer in]
type = i32
count = 1048576
fill = random 1 100

[buffer out]
type = i32
count = 1048576
output = yes

[kernel pack_positives]
code = pack_positives.sass
grid = 4096
block = 256
args = in, out
