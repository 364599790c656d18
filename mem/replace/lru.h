// Least recently used. A way's mark is its rank, from 0 for the oldest. The caches call these directly.
#ifndef MEM_REPLACE_LRU_H
#define MEM_REPLACE_LRU_H

#include "mem/match.h"
#include "mem/replace/replacement.h"

static inline int lru_victim(const uint8_t *ranks, int ways, WayMask candidates) {
    WayMask oldest = match_all_bytes(ranks, ways, 0) & candidates;
    if (oldest)
        return lowest_bit(oldest);
    int victim = lowest_bit(candidates);
    EACH_BIT(way, candidates)
        victim = ranks[way] < ranks[victim] ? way : victim;
    return victim;
}

// The marks are padded with zeros to what is matched at once.
static inline void lru_touch(uint8_t *marks, int ways, int way) {
    typedef int8_t Ranks __attribute__((vector_size(MATCHED_BYTES), may_alias));
    int8_t *ranks = (int8_t *)marks, old = ranks[way];
    int first = 0;
    do {
        Ranks *some = (Ranks *)(ranks + first);
        *some += *some > old; // true is -1
    } while ((first += MATCHED_BYTES) < ways);
    ranks[way] = (int8_t)(ways - 1);
}

#endif
