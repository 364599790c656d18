; Tests objects against six planes and writes one bit for each.

[buffer objects]
type = f32
count = 6291456
fill = random 1

[buffer planes]
type = f32
count = 24
fill = random 2

[buffer seen]
type = u32
count = 24576
output = yes

[kernel cull_spheres]
code = cull_spheres.sass
grid = 3072
block = 256
args = objects, planes, seen
