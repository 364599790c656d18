; Counts pairs of true and predicted classes, first in shared memory.

[buffer truth]
type = u8
count = 4000000
fill = random 1 21

[buffer guess]
type = u8
count = 4000000
fill = random 2 21

[buffer counts]
type = u32
count = 441
output = yes

[kernel confusion_counts]
code = confusion_counts.sass
grid = 396
block = 512
args = truth, guess, counts, i32:21, i32:4000000
