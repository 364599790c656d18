; Each of eight warps makes 32 loads from one line that misses.

[buffer data]
type = u32
count = 4194304

[kernel words_long_window]
code = narrow.sass
grid = 1
block = 256
args = data, u32:32, u32:0, u32:0, u32:8192
