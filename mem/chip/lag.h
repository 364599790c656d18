// While tensor cores work, the clock of their GPC falls, and the SMs' cycles lag behind those of the full
// clock.
#ifndef MEM_CHIP_LAG_H
#define MEM_CHIP_LAG_H

#include "base/bits.h"
#include "mem/line.h"

enum { LAG_BITS = 16 };

typedef struct {
    int64_t gain; // how much longer a slow cycle is, in parts of 2^LAG_BITS
    Cycle slow;   // so many cycles have been slow, or will have been by `until`
    Cycle until;
} Lag;

static inline void lag_extend(Lag *lag, Cycle from, Cycle until) {
    lag->slow += MAX(until - MAX(lag->until, from), 0);
    lag->until = MAX(lag->until, until);
}

// In cycles of the full clock. `now` is no earlier than the last extension's start.
static inline Cycle lag_at(const Lag *lag, Cycle now) {
    return MAX(lag->slow - MAX(lag->until - now, 0), 0) * lag->gain >> LAG_BITS;
}

// The SM's cycle in which a cycle of the full clock lies, if that is no earlier than the last extension's
// start.
static inline Cycle lag_cycle_of(const Lag *lag, Cycle time) {
    Cycle total = lag->slow * lag->gain >> LAG_BITS, cycle = time - total;
    if (cycle >= lag->until)
        return cycle;
    cycle = lag->until - ((lag->until - cycle) << LAG_BITS) / ((1 << LAG_BITS) + lag->gain) + 1;
    while (cycle + lag_at(lag, cycle) > time)
        cycle--;
    return cycle;
}

// The SM's cycles for a time that begins now, and is given in those of the full clock.
static inline Cycle lag_shorten(const Lag *lag, Cycle now, Cycle time) {
    return now < lag->until ? (time << LAG_BITS) / ((1 << LAG_BITS) + lag->gain) : time;
}

#endif
