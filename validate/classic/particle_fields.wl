; Particles of six floats each, of which three are updated.

[buffer p]
type = f32
count = 3145728
fill = random 1
output = yes

[kernel particle_fields]
code = particle_fields.sass
grid = 2048
block = 256
args = p, f32:0.01
