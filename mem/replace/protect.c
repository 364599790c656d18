// Protecting distances with bypass, after Duong et al. (MICRO 2012). A line is safe for some accesses to its
// set after each use, and its mark counts them down. While all lines are safe, misses bypass the cache.
#include "mem/replace/replacement.h"

typedef struct {
    struct {
        int distance;
    } protect;
} Params;

static const Key KEYS[] = {
    INTEGER_KEY(Params, protect, distance, 1, UINT8_MAX, "accesses", "to its set for which a line is safe"),
    {0},
};

static void count_down(const CacheSet *set) {
    for (int way = 0; way < set->ways; way++)
        set->marks[way] -= set->marks[way] > 0;
}

static int victim(const CacheSet *set, WayMask candidates, const CacheAccess *access) {
    (void)access;
    EACH_BIT(way, candidates)
        if (!set->marks[way])
            return way;
    count_down(set);
    return BYPASS;
}

static void touch(const CacheSet *set, int way, bool is_hit, const CacheAccess *access) {
    (void)is_hit, (void)access;
    count_down(set);
    set->marks[way] = (uint8_t)((const Params *)set->params)->protect.distance;
}

const Replacement REPLACEMENT_protect = {.name = "protect",
                                         .summary = "keeps lines for a while, and lets misses bypass them",
                                         .keys = KEYS,
                                         .params_size = sizeof(Params),
                                         .victim = victim,
                                         .touch = touch};
