; The curl of a velocity field on a periodic grid.

[buffer u]
type = f32
count = 2097152
fill = random 1

[buffer v]
type = f32
count = 2097152
fill = random 2

[buffer w]
type = f32
count = 2097152
fill = random 3

[buffer out]
type = f32
count = 6291456
output = yes

[kernel curl_field]
code = curl_field.sass
grid = 4, 16, 128
block = 32, 8
args = u, v, w, out, i32:128
