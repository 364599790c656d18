// Results that code uses without having waited for them. On a GPU that works only while they come soon
// enough.
#ifndef ISA_HAZARDS_H
#define ISA_HAZARDS_H

#include "isa/instruction.h"

typedef struct {
    const Instruction *producer, *user;
} Hazard;

typedef LIST(Hazard) Hazards;

// Gives at most one for each user. WGMMAs' accumulators are always checked, and scoreboards if asked for.
Hazards hazards_find(Arena *arena, const Program *program, bool checks_scoreboards);

#endif
