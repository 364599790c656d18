; The gates of a recurrent cell.

[buffer gates]
type = f32
count = 1048576
fill = random 1

[buffer cell]
type = f32
count = 262144
fill = random 2

[buffer out]
type = f32
count = 262144
output = yes

[kernel lstm_cell]
code = lstm_cell.sass
grid = 1024
block = 256
args = gates, cell, out, i32:262144
