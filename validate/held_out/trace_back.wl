; Carries dye along a flow by tracing each cell back and interpolating.

[buffer dye]
type = f32
count = 1048576
fill = random 1

[buffer flow]
type = f32
count = 2097152
fill = random 2

[buffer out]
type = f32
count = 1048576
output = yes

[kernel trace_back]
code = trace_back.sass
grid = 32, 256
block = 32, 4
args = dye, flow, out, i32:1024, i32:1024, f32:10
