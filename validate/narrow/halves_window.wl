; Consecutive halves, each load one further on.

[buffer data]
type = u32
count = 65536

[kernel halves_window]
code = narrow.sass
grid = 1
block = 1024
args = data, u32:64, u32:0, u32:1, u32:0
