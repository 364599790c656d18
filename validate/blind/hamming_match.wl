; The nearest of some binary descriptors.

[buffer queries]
type = u64
count = 65536
fill = random 1

[buffer known]
type = u64
count = 1024
fill = random 2

[buffer best]
type = u32
count = 16384
output = yes

[kernel hamming_match]
code = hamming_match.sass
grid = 128
block = 128
args = queries, known, best, i32:256
