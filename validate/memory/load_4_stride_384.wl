; Lines three apart, which share tag banks unevenly.

[buffer data]
type = u32
count = 65536

[buffer lanes]
type = u32
count = 32
fill = list 0 388 776 1164 1552 1940 2328 2716 3104 3492 3880 4268 4656 5044 5432 5820 6208 6596 6984 7372 7760 8148 8536 8924 9312 9700 10088 10476 10864 11252 11640 12028

[kernel load_4]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:64, u32:262143, u32:0, u32:0, u32:0
