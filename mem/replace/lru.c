#include "mem/replace/lru.h"

static int victim(const CacheSet *set, WayMask candidates, const CacheAccess *access) {
    (void)access;
    return lru_victim(set->marks, set->ways, candidates);
}

static void touch(const CacheSet *set, int way, bool is_hit, const CacheAccess *access) {
    (void)is_hit, (void)access;
    lru_touch(set->marks, set->ways, way);
}

const Replacement REPLACEMENT_lru = {
    .name = "lru", .summary = "the least recently used line", .victim = victim, .touch = touch};
