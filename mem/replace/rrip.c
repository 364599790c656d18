// Static re-reference interval prediction with two bits and hit priority, after Jaleel, Theobald, Steely and
// Emer (ISCA 2010). A way's mark says how far off its next use is thought to be.
#include "mem/replace/replacement.h"

enum { NEAR = 0, LONG = 2, DISTANT = 3 };

// Ageing them all until one is distant comes to the same as taking the furthest.
static int victim(const CacheSet *set, WayMask candidates, const CacheAccess *access) {
    (void)access;
    int furthest = lowest_bit(candidates);
    EACH_BIT(way, candidates)
        furthest = set->marks[way] > set->marks[furthest] ? way : furthest;
    int age = DISTANT - set->marks[furthest];
    EACH_BIT(way, candidates)
        set->marks[way] += (uint8_t)age;
    return furthest;
}

static void touch(const CacheSet *set, int way, bool is_hit, const CacheAccess *access) {
    (void)access;
    set->marks[way] = is_hit ? NEAR : LONG;
}

const Replacement REPLACEMENT_rrip = {.name = "rrip",
                                      .summary = "a line that has not been used again, before one that has",
                                      .victim = victim,
                                      .touch = touch};
