; Every thread reads the same sites, 128 bits at a time.

[buffer sites]
type = f32
count = 512
fill = random 1

[buffer points]
type = f32
count = 262144
fill = random 2

[buffer best]
type = f32
count = 65536
output = yes

[kernel nearest_site]
code = nearest_site.sass
grid = 256
block = 256
args = sites, points, best, i32:128
