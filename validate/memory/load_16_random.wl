; Scattered loads of 128 bits that hit in L1.

[buffer data]
type = u32
count = 65536

[buffer lanes]
type = u32
count = 32
fill = list 35072 50896 53344 5056 53072 60864 61120 60384 34048 5104 7744 3968 25968 56032 33456 50352 13536 28288 14896 54512 14176 37184 15184 59728 56880 18496 52384 31120 16496 17200 52896 56720

[kernel load_16]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:64, u32:262143, u32:0, u32:0, u32:0
