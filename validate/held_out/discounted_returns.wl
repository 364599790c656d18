; Discounted sums of rewards, scanned backward by a warp for each episode.

[buffer rewards]
type = f32
count = 2097152
fill = random 1

[buffer out]
type = f32
count = 2097152
output = yes

[kernel discounted_returns]
code = discounted_returns.sass
grid = 512
block = 256
args = rewards, out, f32:0.99, i32:512
