// Barriers that are 64 bits of shared memory, from sm_90 on. The compiler writes their first state itself,
// which shows the layout: counts are negative and rise to zero, and the top bit is the phase.
#ifndef ISA_MBARRIER_H
#define ISA_MBARRIER_H

#include "base/bits.h"

// The arrivals that each phase expects, and the bytes and the arrivals that are outstanding in this one.
enum { MBARRIER_EXPECTED_AT = 1, MBARRIER_BYTES_AT = 21, MBARRIER_PENDING_AT = 43, MBARRIER_PHASE_AT = 63 };
enum { MBARRIER_COUNT_BITS = 20, MBARRIER_BYTES = 8 };

static inline uint32_t mbarrier_count(uint64_t state, int at) {
    return (uint32_t)(state >> at & low_bits(MBARRIER_COUNT_BITS));
}

static inline uint32_t mbarrier_outstanding(uint64_t state, int at) {
    return -mbarrier_count(state, at) & (uint32_t)low_bits(MBARRIER_COUNT_BITS);
}

static inline uint64_t mbarrier_add(uint64_t state, int at, uint64_t amount) {
    uint64_t field = low_bits(MBARRIER_COUNT_BITS) << at;
    return (state & ~field) | ((state + (amount << at)) & field);
}

// Once so many arrivals and bytes have come.
static inline uint64_t mbarrier_after(uint64_t state, uint32_t arrivals, uint32_t bytes) {
    state = mbarrier_add(mbarrier_add(state, MBARRIER_PENDING_AT, arrivals), MBARRIER_BYTES_AT, bytes);
    if (mbarrier_count(state, MBARRIER_PENDING_AT) || mbarrier_count(state, MBARRIER_BYTES_AT))
        return state;
    return mbarrier_add(state, MBARRIER_PENDING_AT, mbarrier_count(state, MBARRIER_EXPECTED_AT)) ^
           (uint64_t)1 << MBARRIER_PHASE_AT;
}

#endif
