; Scattered words that hit in L1.

[buffer data]
type = u32
count = 65536

[buffer lanes]
type = u32
count = 32
fill = list 38272 17880 32772 50020 20824 43424 1228 47620 5868 59608 22224 47864 47540 38052 12724 57580 27160 55568 27252 14892 7776 8152 7244 22104 19612 5356 64312 32644 42128 4660 16024 38388

[kernel load_4]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:64, u32:262143, u32:0, u32:0, u32:0
