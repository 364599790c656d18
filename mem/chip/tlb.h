// An SM's TLB. Its misses go to the GPC's, which holds all of the GPU's memory.
#ifndef MEM_CHIP_TLB_H
#define MEM_CHIP_TLB_H

#include "mem/match.h"
#include "mem/params.h"

typedef struct {
    uint32_t latest; // each key is the number of a range of addresses, plus one
    int oldest;
    uint32_t keys[TLB_LIMIT];
} Tlb;

// Returns whether it held the range. A miss replaces the entry that has been there longest.
static inline bool tlb_look_up(Tlb *tlb, int entries, uint32_t range) {
    if (tlb->latest == range + 1)
        return true;
    tlb->latest = range + 1;
    if (match_all_words(tlb->keys, entries, range + 1))
        return true;
    tlb->keys[tlb->oldest] = range + 1;
    tlb->oldest = tlb->oldest + 1 == entries ? 0 : tlb->oldest + 1;
    return false;
}

#endif
