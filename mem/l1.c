#include "mem/l1.h"

#include <string.h>

static int sets_in(const MemoryParams *params, int bytes) {
    return MAX(bytes / LINE_BYTES / params->l1.ways, 1);
}

// Each of the two low bits is the parity of some of the line's, as validate/memory/tag_banks.csv shows.
static inline uint32_t tag_bank_of(Line line, uint32_t count) {
    uint32_t hash =
        (uint32_t)(count_bits(line & 0x177ab5) % 2 + count_bits(line & 0x12d5da) % 2 * 2) | (line & ~3U);
    return count & (count - 1) ? hash % count : hash & (count - 1);
}

// A pass takes one line from each tag bank. If its lines cannot be merged with those of other passes, it
// needs a wavefront for each half or quarter of the warp that a wide access has in it, or else one for each
// of its lines that want the same data bank.
APART L1Cost l1_cost(const LineSet *lines, int size, int tag_banks) {
    enum { DEPTHS = 4 };
    uint8_t queued[WARP_SIZE] = {0};
    uint32_t wanted[WARP_SIZE]
                   [DEPTHS]; // by each pass: the data banks that more than so many of its lines want
    L1Cost cost = {0};
    for (const LineUse *use = lines->use; use < lines->use + lines->count; use++) {
        int pass = queued[tag_bank_of(use->line, (uint32_t)tag_banks)]++;
        if (pass == cost.passes)
            memset(wanted[cost.passes++], 0, sizeof *wanted);
        uint32_t *own = wanted[pass], words = size > 4 ? use->quarters : use->words;
        for (int depth = DEPTHS - 1; depth; depth--)
            own[depth] |= own[depth - 1] & words;
        own[0] |= words;
    }
    for (int pass = 0; pass < cost.passes; pass++) {
        const uint32_t *own = wanted[pass];
        cost.wavefronts += size > 8   ? count_bits(own[0])
                           : size > 4 ? (bool)(own[0] & 3) + (bool)(own[0] & 12)
                                      : 1 + (bool)own[1] + (bool)own[2] + (bool)own[3];
    }
    return cost;
}

APART int l1_deepest_bank(const LineSet *lines) {
    Row depths = {{0}};
    for (const LineUse *use = lines->use; use < lines->use + lines->count; use++)
        EACH_LANE(l)
            depths.u[l] += use->words >> l & 1;
    uint32_t deepest = 0;
    EACH_LANE(l)
        deepest = MAX(deepest, depths.u[l]);
    return (int)deepest;
}

void l1_create(L1 *l1, Arena *arena, const MemoryParams *params, uint64_t seed) {
    int sets = sets_in(params, params->l1.size), ways = params->l1.ways;
    *l1 = (L1){.tags = tags_create(arena, sets, ways, ways * (int)(sizeof(L1Line) + sizeof(uint64_t)),
                                   params->policies.l1, seed),
               .written = NEW(arena, uint32_t, sets * ways),
               .sets = divisor_of(sets)};
}

void l1_reset(L1 *l1, const MemoryParams *params, int carve_out) {
    l1_invalidate_all(l1);
    l1->is_off = params->l1.size - carve_out < params->l1.ways * LINE_BYTES;
    l1->sets = divisor_of(sets_in(params, params->l1.size - carve_out));
}

void l1_invalidate_all(L1 *l1) {
    if (l1->is_used)
        memset(l1->tags.sets, 0, l1->sets.value * (size_t)l1->tags.set_bytes);
    l1->is_used = false;
}
