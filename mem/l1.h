// An SM's sectored, write-through L1. It holds tags only: the values are in the store and the journal.
#ifndef MEM_L1_H
#define MEM_L1_H

#include "base/arena.h"
#include "mem/coalescer.h"
#include "mem/params.h"
#include "mem/spread.h"
#include "mem/tags.h"

// Sectors of one line.
typedef struct {
    uint8_t valid : 4;
    uint8_t partial : 4; // some of their words have been written
    uint8_t filling;
} L1Line;

typedef struct {
    Tags tags;         // a set's notes are its L1Lines, and at its end their tickets
    uint32_t *written; // for each place: those words
    Divisor sets;
    bool is_off;  // the carve-out leaves it less than a set
    bool is_used; // since it was last emptied
} L1;

// Where a line lies.
typedef struct {
    L1Line *line;      // NULL if it is absent
    uint64_t *tickets; // 16 bits for each filling sector: the request that brings it
    uint32_t set;
    int way;
} L1Place;

// The cycles that one instruction takes at the tags, and at the data banks unless it is a load that hits.
typedef struct {
    int passes, wavefronts;
} L1Cost;

// A pass takes one line from each tag bank.
int l1_passes(const LineSet *lines, int tag_banks);
// `size` is the bytes of each lane.
L1Cost l1_cost(const LineSet *lines, int size, int tag_banks);
// The wavefronts of a load of up to a word that hits: its passes are merged, whatever lines they have.
int l1_deepest_bank(const LineSet *lines);

void l1_create(L1 *l1, Arena *arena, const MemoryParams *params, uint64_t seed);
// Empties the cache, which keeps what `carve_out` bytes of shared memory leave of its size.
void l1_reset(L1 *l1, const MemoryParams *params, int carve_out);
// Requests on their way still reach those who wait for them, but fill nothing.
void l1_invalidate_all(L1 *l1);

// Each run of lines starts a little further on, so that no usual stride keeps to a few sets.
static inline uint32_t l1_set_of(const L1 *l1, Line line) {
    uint32_t run = divide(line, l1->sets).quotient;
    return divide(line + run + run / 16 + run / 256, l1->sets).remainder;
}

static inline L1Place l1_place(const L1 *l1, uint32_t set, int way) {
    uint32_t *keys = tags_set(&l1->tags, set);
    return (L1Place){(L1Line *)tags_notes(&l1->tags, keys) + way,
                     (uint64_t *)tags_end(&l1->tags, keys) - 1 - way, set, way};
}

// From 0 to the lines that the cache can hold.
static inline int l1_place_number(const L1 *l1, L1Place place) {
    return (int)place.set * l1->tags.ways + place.way;
}

// Only for speed: has the CPU fetch a set.
static inline void l1_foresee(const L1 *l1, uint32_t set) {
    const char *keys = (const char *)tags_set(&l1->tags, set);
    cpu_prefetch_line(keys);
    cpu_prefetch_line(keys + l1->tags.set_bytes - 1);
}

static inline void l1_foresee_all(const L1 *l1, const LineSet *lines) {
    for (int i = 0; i < lines->count; i++)
        l1_foresee(l1, lines->use[i].set);
}

static inline void l1_find_sets(const L1 *l1, LineSet *lines) {
    const L1 own = *l1; // which the loop's stores cannot change
    for (LineUse *use = lines->use, *end = use + lines->count; use < end; use++)
        l1_foresee(&own, use->set = (uint16_t)l1_set_of(&own, use->line));
}

static inline L1Place l1_find(const L1 *l1, uint32_t set, Line line) {
    int way = tags_find(&l1->tags, tags_set(&l1->tags, set), line);
    return way == NO_WAY ? (L1Place){0} : l1_place(l1, set, way);
}

// Makes room for the line if it is absent, unless the policy lets it bypass the cache.
INLINE L1Place l1_allocate(L1 *l1, uint32_t set, Lookup lookup) {
    Placed placed = tags_place(&l1->tags, tags_set(&l1->tags, set), lookup);
    if (placed.way == NO_WAY)
        return (L1Place){0};
    L1Place place = l1_place(l1, set, placed.way);
    if (placed.is_new) {
        l1->is_used = true;
        *place.line = (L1Line){0};
    }
    return place;
}

// Times a ticket, it gives that ticket for every sector.
#define EACH_TICKET UINT64_C(0x0001000100010001)
// Times four bits, it moves each to its sector's ticket, and back.
#define SECTOR_STRIDE UINT64_C(0x0000200040008001)

static inline int l1_ticket(L1Place place, int sector) {
    return (uint16_t)(*place.tickets >> 16 * sector);
}

static inline void l1_expect(L1Place place, unsigned sectors, int ticket) {
    uint64_t chosen = sectors * SECTOR_STRIDE & EACH_TICKET;
    *place.tickets = (*place.tickets & ~(chosen * UINT16_MAX)) | chosen * (uint64_t)ticket;
    place.line->filling |= (uint8_t)sectors;
}

// The sectors that `ticket` is to fill.
static inline unsigned l1_sectors_of(L1Place place, int ticket) {
    // Adding to the low 15 bits of a difference carries into the top one, unless they are zero.
    uint64_t differs = *place.tickets ^ (uint64_t)ticket * EACH_TICKET, low = INT16_MAX * EACH_TICKET;
    uint64_t equal = ~(((differs & low) + low) | differs) >> 15 & EACH_TICKET;
    return (unsigned)(equal * SECTOR_STRIDE >> 45) & place.line->filling;
}

// The reply to `ticket` has come. The place may have been given to another address since.
static inline void l1_fill(L1Place place, int ticket) {
    unsigned sectors = l1_sectors_of(place, ticket);
    place.line->filling &= (uint8_t)~sectors;
    place.line->valid |= sectors & ALL_SECTORS;
}

#endif
