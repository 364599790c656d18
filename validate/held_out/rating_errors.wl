; The errors of ratings predicted from the factors of users and items.

[buffer users]
type = i32
count = 200000
fill = random 1 60000

[buffer items]
type = i32
count = 200000
fill = random 2 10000

[buffer ratings]
type = f32
count = 200000
fill = random 3

[buffer p]
type = f32
count = 1920000
fill = random 4

[buffer q]
type = f32
count = 320000
fill = random 5

[buffer out]
type = f32
count = 200000
output = yes

[kernel rating_errors]
code = rating_errors.sass
grid = 6250
block = 256
args = users, items, ratings, p, q, out
