; Mixes six tracks of 16-bit stereo sound and clips the sum.

[buffer tracks]
type = i16
count = 11520000
fill = random 1 32768

[buffer gains]
type = f32
count = 12
fill = random 2

[buffer out]
type = i16
count = 1920000
output = yes

[kernel mix_tracks]
code = mix_tracks.sass
grid = 3750
block = 256
args = tracks, gains, out, i32:960000
