; The cycles for 100 rounds in which two blocks wake each other.

[buffer roles]
type = i32
count = 1
fill = list 1

[buffer progress]
type = u32
count = 2
output = yes

[kernel remote_handover]
code = hopper.sass
grid = 2
block = 1
cluster = 2
shared = 140000
warmup = 1
args = progress, u32:100
