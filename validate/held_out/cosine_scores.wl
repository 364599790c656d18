; The cosine between a query and each row, with a warp for each row.

[buffer rows]
type = f32
count = 4800000
fill = random 1

[buffer query]
type = f32
count = 300
fill = random 2

[buffer out]
type = f32
count = 16000
output = yes

[kernel cosine_scores]
code = cosine_scores.sass
grid = 4000
block = 128
args = rows, query, out, i32:300
