// Warnings of what a GPU is likely to let pass.
#ifndef DRIVER_STRAYS_H
#define DRIVER_STRAYS_H

#include "driver/loader.h"
#include "sim/call.h"

// Names the instruction. The caller says what it does, unless it reads a tile too early.
void stray_describe(Arena *arena, const Stray *stray, Error *warning);

// Of results that the code uses before it has waited for them. The compiler's scoreboards are trusted.
void warn_of_hazards(Loader *loader, const Code *code, bool is_compiled);

#endif
