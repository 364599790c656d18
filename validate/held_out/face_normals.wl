; The unit normal and the area of each triangle of an indexed mesh.

[buffer points]
type = f32
count = 450000
fill = random 1

[buffer faces]
type = i32
count = 900000
fill = random 2 150000

[buffer out]
type = f32
count = 1200000
output = yes

[kernel face_normals]
code = face_normals.sass
grid = 1172
block = 256
args = points, faces, out, i32:300000
