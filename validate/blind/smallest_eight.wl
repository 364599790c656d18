; Each thread keeps its eight smallest values in a list.

[buffer in]
type = f32
count = 2097152
fill = random 1

[buffer out]
type = f32
count = 32768
output = yes

[kernel smallest_eight]
code = smallest_eight.sass
grid = 256
block = 128
args = in, out, i32:32768, i32:64
