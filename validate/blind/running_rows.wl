; Running sums along rows, a row to a thread.

[buffer in]
type = i32
count = 1048576
fill = random 1 256

[buffer out]
type = i32
count = 1048576
output = yes

[kernel running_rows]
code = running_rows.sass
grid = 64
block = 128
args = in, out, i32:128
