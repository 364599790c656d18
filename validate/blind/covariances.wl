; The covariance matrix of columns.

[buffer data]
type = f32
count = 65536
fill = random 1

[buffer out]
type = f32
count = 65536
output = yes

[kernel covariances]
code = covariances.sass
grid = 16, 16
block = 16, 16
args = data, out, i32:256
