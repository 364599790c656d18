// Warnings of what a GPU is likely to let pass.
#ifndef DRIVER_STRAYS_H
#define DRIVER_STRAYS_H

#include "sim/call.h"

// Names the instruction. The caller says what it does, unless it reads a tile too early.
void stray_describe(Arena *arena, const Stray *stray, Error *warning);

#endif
