; Points by features become features by points, a point to a thread.

[buffer in]
type = f32
count = 2228224
fill = random 1

[buffer out]
type = f32
count = 2228224
output = yes

[kernel swap_axes]
code = swap_axes.sass
grid = 256
block = 256
args = in, out, i32:65536, i32:34
