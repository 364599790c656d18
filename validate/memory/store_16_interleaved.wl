; Lanes take turns among four rows as they store.

[buffer data]
type = u32
count = 262144

[buffer lanes]
type = u32
count = 32
fill = list 0 1024 2048 3072 16 1040 2064 3088 32 1056 2080 3104 48 1072 2096 3120 64 1088 2112 3136 80 1104 2128 3152 96 1120 2144 3168 112 1136 2160 3184

[kernel store_16]
code = traffic.sass
grid = 1
block = 1024
args = data, lanes, u32:32, u32:1048575, u32:32768, u32:4096, u32:0
