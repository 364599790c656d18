; Patches of a picture become the columns of a matrix.

[buffer in]
type = f32
count = 270400
fill = random 1

[buffer out]
type = f32
count = 2359296
output = yes

[kernel unfold_patches]
code = unfold_patches.sass
grid = 1024
block = 256
args = in, out, i32:128
