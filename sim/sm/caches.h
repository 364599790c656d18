// The SM's instruction and constant caches. The driver preloads the next level with a launch's code and
// parameters, so a miss sends no message: the level that it goes to has a fixed time.
#ifndef SIM_SM_CACHES_H
#define SIM_SM_CACHES_H

#include "mem/spread.h"
#include "sim/launch.h"

typedef struct {
    uint32_t key; // the line plus one
    Cycle arrives_at;
} CachedLine;

// Direct-mapped.
typedef struct {
    CachedLine *lines;
    Divisor count;
} LineCache;

typedef struct {
    LineCache code;
    Cycle code_starts_at, code_port_free_at;
    int crowd_wait;            // that an operand's miss takes longer, early in the launch
    uint32_t lines_brought;    // to the GPC's cache, from the start of the code
    LineCache operands, loads; // c[][] operands and LDC have a cache each
    LineCache far_constants;   // what the next level holds of the banks that are not preloaded
} Caches;

void caches_create(Caches *caches, Arena *arena, const Config *config);
// Empties them for a launch.
void caches_reset(Caches *caches);

// Each returns the cycle from which the line is there.
Cycle caches_first_code(Caches *caches, const Config *config, const Launch *launch, Cycle now);
Cycle caches_code(Caches *caches, const Config *config, uint32_t line, Cycle now);
// `address` is as constant_address gives it.
Cycle caches_constant(Caches *caches, const Config *config, bool is_load, uint32_t address, Cycle now);

#endif
