; The weight update of a small neural layer.

[buffer delta]
type = f32
count = 17
fill = random 1

[buffer in]
type = f32
count = 65537
fill = random 2

[buffer w]
type = f32
count = 1114129
fill = random 3
output = yes

[buffer old]
type = f32
count = 1114129
fill = random 4

[kernel layer_weights]
code = layer_weights.sass
grid = 1, 4096
block = 16, 16
args = delta, in, w, old
