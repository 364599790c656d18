// A resource with a bandwidth: it serves its users in the order in which they ask.
#ifndef MEM_PORT_H
#define MEM_PORT_H

#include "base/bits.h"

// Fractions of a cycle, in integers so that results are the same on every CPU.
typedef int64_t Ticks;
enum { TICK_BITS = 12, TICKS_PER_CYCLE = 1 << TICK_BITS };

typedef struct {
    Ticks free_at;
} Port;

static inline Ticks ticks_of(double cycles) {
    return (Ticks)(cycles * TICKS_PER_CYCLE + 0.5);
}

// Holds the port for `duration` as soon as it is free. Returns the cycles of waiting.
static inline Cycle port_wait(Port *port, Cycle now, Ticks duration) {
    Ticks start = MAX(port->free_at, now * TICKS_PER_CYCLE);
    port->free_at = start + duration;
    return (start >> TICK_BITS) - now;
}

static inline Cycle port_free_cycle(const Port *port) {
    return port->free_at >> TICK_BITS;
}

#endif
