; Adds a gated branch to a residual stream in half precision.

[buffer stream]
type = f16
count = 3932160
fill = random 1

[buffer branch]
type = f16
count = 3932160
fill = random 2

[buffer gates]
type = f16
count = 1280
fill = random 3

[buffer out]
type = f16
count = 3932160
output = yes

[kernel gated_residual]
code = gated_residual.sass
grid = 3072
block = 128
args = stream, branch, gates, out, i32:640
