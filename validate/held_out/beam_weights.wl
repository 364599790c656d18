; Forms beams as complex weighted sums of the signals of antennas.

[buffer signals]
type = f32
count = 1179648
fill = random 1

[buffer weights]
type = f32
count = 2304
fill = random 2

[buffer power]
type = f32
count = 294912
output = yes

[kernel beam_weights]
code = beam_weights.sass
grid = 48, 24
block = 256
args = signals, weights, power, i32:48, i32:12288
