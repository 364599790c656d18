// The tags of a set-associative cache, with its lines' eviction priorities and its replacement policy.
#ifndef MEM_TAGS_H
#define MEM_TAGS_H

#include "base/arena.h"
#include "base/system/cache.h"
#include "mem/line.h"
#include "mem/policies.h"
#include "mem/replace/lru.h"

#include <string.h>

enum { NO_WAY = BYPASS };

// A set lies in as few of the CPU's cache lines as it can, and all zero is an empty one. It holds three
// arrays over its ways: keys, each a line plus one; the policy's marks; and priorities, of which 0 is the
// normal one. They are padded as LRU needs. The cache's own notes follow.
typedef struct {
    char *sets;
    int ways, marks_at, priorities_at, notes_at, set_bytes;
    WayMask all_ways;
    int last_ways; // how many of a set may have EVICT_LAST
    bool is_lru;
    ChosenReplacement replacement;
    void *state;
    uint64_t seed;
    bool has_failed; // the policy has chosen a way that it may not
} Tags;

// The fields of an access that the tags need. Those of CacheAccess are gathered only for a policy that may
// look at them.
typedef struct {
    Cycle cycle;
    Line line;
    uint16_t sm, pc;
    uint8_t kind;     // RequestKind
    uint8_t priority; // Priority
} Lookup;

// A way that has been found or made. A new one may have held another line.
typedef struct {
    int way; // NO_WAY if the access bypasses the cache
    bool is_new;
    uint32_t old_key;
} Placed;

Tags tags_create(Arena *arena, int sets, int ways, int note_bytes, ChosenReplacement replacement,
                 uint64_t seed);

// The other functions know a set by its keys.
static inline uint32_t *tags_set(const Tags *t, uint32_t set) {
    return (uint32_t *)(t->sets + (size_t)set * (size_t)t->set_bytes);
}

static inline uint8_t *tags_marks(const Tags *t, uint32_t *keys) {
    return (uint8_t *)keys + t->marks_at;
}

static inline uint8_t *tags_priorities(const Tags *t, uint32_t *keys) {
    return (uint8_t *)keys + t->priorities_at;
}

static inline void *tags_notes(const Tags *t, uint32_t *keys) {
    return (char *)keys + t->notes_at;
}

static inline void *tags_end(const Tags *t, uint32_t *keys) {
    return (char *)keys + t->set_bytes;
}

static inline int tags_find(const Tags *t, const uint32_t *keys, Line line) {
    WayMask ways = match_all_words(keys, t->ways, line + 1) & t->all_ways;
    return ways ? lowest_bit(ways) : NO_WAY;
}

static inline Line tags_line(const uint32_t *keys, int way) {
    return keys[way] - 1;
}

static inline void tags_drop(const Tags *t, uint32_t *keys, int way) {
    keys[way] = 0;
    tags_priorities(t, keys)[way] = 0;
}

// The ways with the lowest priority that the set has.
static inline WayMask tags_candidates(const Tags *t, uint32_t *keys) {
    const uint8_t *priorities = tags_priorities(t, keys);
    WayMask first = match_all_bytes(priorities, t->ways, EVICT_FIRST) & t->all_ways;
    WayMask normal = match_all_bytes(priorities, t->ways, 0) & t->all_ways;
    return first ? first : normal ? normal : t->all_ways;
}

// tags.c: the ways for a policy other than LRU, and for an access with a priority.
int tags_ask_for_victim(Tags *t, uint32_t *keys, Lookup lookup);
void tags_tell_of_use(const Tags *t, uint32_t *keys, Placed placed, Lookup lookup);
void tags_set_priority(const Tags *t, uint32_t *keys, int way, Priority priority);

// Finds the line, or gives it the first empty way or else a victim's.
INLINE Placed tags_place(Tags *t, uint32_t *keys, Lookup lookup) {
    Placed placed = {.way = tags_find(t, keys, lookup.line)};
    if (placed.way == NO_WAY) {
        WayMask empty = match_all_words(keys, t->ways, 0) & t->all_ways;
        placed.way = empty       ? lowest_bit(empty)
                     : t->is_lru ? lru_victim(tags_marks(t, keys), t->ways, tags_candidates(t, keys))
                                 : tags_ask_for_victim(t, keys, lookup);
        if (placed.way == NO_WAY)
            return placed;
        placed.is_new = true;
        placed.old_key = keys[placed.way];
        keys[placed.way] = lookup.line + 1;
        tags_priorities(t, keys)[placed.way] = 0;
    }
    if (t->is_lru)
        lru_touch(tags_marks(t, keys), t->ways, placed.way);
    else
        tags_tell_of_use(t, keys, placed, lookup);
    if (lookup.priority != EVICT_UNCHANGED)
        tags_set_priority(t, keys, placed.way, lookup.priority);
    return placed;
}

#endif
