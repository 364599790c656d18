; Each warp makes 32 loads from two lines that miss.

[buffer data]
type = u32
count = 4194304

[kernel words_long_window]
code = narrow.sass
grid = 1
block = 1024
args = data, u32:32, u32:0, u32:1, u32:8192
