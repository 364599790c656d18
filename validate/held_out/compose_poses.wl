; Composes pairs of poses, each a quaternion and a position.

[buffer parents]
type = f32
count = 1433600
fill = random 1

[buffer locals]
type = f32
count = 1433600
fill = random 2

[buffer out]
type = f32
count = 1433600
output = yes

[kernel compose_poses]
code = compose_poses.sass
grid = 1600
block = 128
args = parents, locals, out
