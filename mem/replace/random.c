#include "mem/replace/replacement.h"

static int victim(const CacheSet *set, WayMask candidates, const CacheAccess *access) {
    (void)access;
    uint64_t *draws = set->state;
    for (uint64_t skipped = splitmix64(set->seed + ++*draws) % (uint64_t)count_bits(candidates); skipped;
         skipped--)
        candidates &= candidates - 1;
    return lowest_bit(candidates);
}

const Replacement REPLACEMENT_random = {.name = "random",
                                        .summary = "any line, each equally likely",
                                        .state_size = sizeof(uint64_t),
                                        .victim = victim};
