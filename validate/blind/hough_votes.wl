; Points vote for the lines through them.

[buffer points]
type = i16
count = 8192
fill = random 1 512

[buffer votes]
type = u32
count = 276480
output = yes

[kernel hough_votes]
code = hough_votes.sass
grid = 4096
block = 192
args = points, votes
