#include "mem/tags.h"

_Static_assert((int)CACHE_READ == REQUEST_READ && (int)CACHE_WRITE == REQUEST_WRITE &&
                   (int)CACHE_ATOMIC == REQUEST_ATOMIC && (int)CACHE_PREFETCH == REQUEST_PREFETCH,
               "a policy is told the request's kind as it is");

Tags tags_create(Arena *arena, int sets, int ways, int note_bytes, ChosenReplacement replacement,
                 uint64_t seed) {
    int padded = (int)round_up(ways, ways <= FEW_WAYS ? FEW_WAYS : MATCHED_BYTES);
    Tags t = {.ways = ways,
              .marks_at = padded * (int)sizeof(Line),
              .all_ways = low_bits(ways),
              .last_ways = ways - 1,
              // The engine that is built for AVX2 has a copy of this policy, at another address.
              .is_lru = strcmp(replacement.policy->name, REPLACEMENT_lru.name) == 0,
              .replacement = replacement,
              .state = arena_alloc(arena, 1, replacement.policy->state_size),
              .seed = splitmix64(seed)};
    t.priorities_at = t.marks_at + padded;
    t.notes_at = t.priorities_at + padded;
    t.set_bytes = (int)round_up(t.notes_at + note_bytes, CPU_LINE_BYTES);
    t.sets = arena_alloc(arena, (size_t)sets, (size_t)t.set_bytes);
    return t;
}

static CacheSet view_of(const Tags *t, uint32_t *keys) {
    return (CacheSet){.ways = t->ways,
                      .number = (uint32_t)(((char *)keys - t->sets) / t->set_bytes),
                      .marks = tags_marks(t, keys),
                      .tags = keys,
                      .seed = t->seed,
                      .params = t->replacement.params,
                      .state = t->state};
}

static CacheAccess access_of(Lookup lookup) {
    return (CacheAccess){lookup.cycle, lookup.line, lookup.kind, lookup.sm, lookup.pc};
}

APART int tags_ask_for_victim(Tags *t, uint32_t *keys, Lookup lookup) {
    CacheSet set = view_of(t, keys);
    CacheAccess access = access_of(lookup);
    WayMask candidates = tags_candidates(t, keys);
    int way = t->replacement.policy->victim(&set, candidates, &access);
    if (way == BYPASS || (way >= 0 && way < t->ways && candidates >> way & 1))
        return way;
    t->has_failed = true;
    return NO_WAY;
}

APART void tags_tell_of_use(const Tags *t, uint32_t *keys, Placed placed, Lookup lookup) {
    CacheSet set = view_of(t, keys);
    CacheAccess access = access_of(lookup);
    if (t->replacement.policy->touch)
        t->replacement.policy->touch(&set, placed.way, !placed.is_new, &access);
}

// Once a set has all the lines that may stay to the last, further ones are normal.
APART void tags_set_priority(const Tags *t, uint32_t *keys, int way, Priority priority) {
    uint8_t *priorities = tags_priorities(t, keys);
    priorities[way] = priority == EVICT_FIRST ? EVICT_FIRST : 0;
    if (priority == EVICT_LAST &&
        count_bits(match_all_bytes(priorities, t->ways, EVICT_LAST) & t->all_ways) < t->last_ways)
        priorities[way] = EVICT_LAST;
}
