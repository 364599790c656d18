// The tags of a set-associative cache that replaces its least recently used line.
#ifndef MEM_TAGS_H
#define MEM_TAGS_H

#include "base/arena.h"
#include "base/system/cache.h"
#include "mem/line.h"
#include "mem/match.h"

#include <string.h>

enum { NO_WAY = -1 };

// A set lies in as few of the CPU's cache lines as it can, and all zero is an empty one. It holds three
// arrays over its ways: keys, each a line plus one; ranks, which are 0 for the least recently used; and the
// cache's own notes. The first two are padded with zeros to what is matched at once.
typedef struct {
    uint32_t *sets;
    int ways, ranks_at, notes_at, set_bytes;
} Tags;

static inline Tags tags_create(Arena *arena, int sets, int ways, int note_bytes) {
    Tags t = {.ways = ways, .ranks_at = (int)(round_up(ways, MATCHED_WORDS) * (int)sizeof(Line))};
    t.notes_at = t.ranks_at + (int)round_up(ways, MATCHED_BYTES);
    t.set_bytes = (int)round_up(t.notes_at + ways * note_bytes, CPU_LINE_BYTES);
    t.sets = arena_alloc(arena, (size_t)sets, (size_t)t.set_bytes);
    return t;
}

// The other functions know a set by its keys.
static inline uint32_t *tags_set(const Tags *t, uint32_t set) {
    return (uint32_t *)((char *)t->sets + (size_t)set * (size_t)t->set_bytes);
}

static inline void *tags_notes(const Tags *t, uint32_t *keys) {
    return (char *)keys + t->notes_at;
}

static inline void *tags_end(const Tags *t, uint32_t *keys) {
    return (char *)keys + t->set_bytes;
}

static inline int first_way_with(const Tags *t, const uint32_t *keys, uint32_t key) {
    uint64_t ways = match_words(keys, key);
    if (t->ways > MATCHED_WORDS)
        ways |= match_words(keys + MATCHED_WORDS, key) << MATCHED_WORDS;
    for (int way = 2 * MATCHED_WORDS; way < t->ways; way += MATCHED_WORDS)
        ways |= (uint64_t)match_words(keys + way, key) << way;
    return ways ? lowest_bit(ways) : NO_WAY;
}

static inline int tags_find(const Tags *t, const uint32_t *keys, Line line) {
    return first_way_with(t, keys, line + 1);
}

// The first empty way, or else the least recently used.
static inline int tags_victim(const Tags *t, const uint32_t *keys) {
    int empty = first_way_with(t, keys, 0);
    if (empty != NO_WAY && empty < t->ways)
        return empty;
    for (int way = 0;; way += MATCHED_BYTES) {
        uint32_t oldest = match_bytes((const uint8_t *)keys + t->ranks_at + way, 0);
        if (oldest)
            return way + lowest_bit(oldest);
    }
}

static inline void tags_use(const Tags *t, uint32_t *keys, int way) {
    typedef int8_t Ranks __attribute__((vector_size(MATCHED_BYTES), may_alias));
    int8_t *ranks = (int8_t *)keys + t->ranks_at, old = ranks[way];
    int ways = t->ways, first = 0;
    do {
        Ranks *some = (Ranks *)(ranks + first);
        *some += *some > old; // true is -1
    } while ((first += MATCHED_BYTES) < ways);
    ranks[way] = (int8_t)(ways - 1);
}

static inline Line tags_line(const uint32_t *keys, int way) {
    return keys[way] - 1;
}

static inline void tags_place(uint32_t *keys, int way, Line line) {
    keys[way] = line + 1;
}

static inline void tags_drop(uint32_t *keys, int way) {
    keys[way] = 0;
}

#endif
