#include "mem/l1.h"

#include <string.h>

static int sets_in(const MemoryParams *params, int bytes) {
    return MAX(bytes / LINE_BYTES / params->l1.ways, 1);
}

// Lines go together while each has a tag bank to itself. Of those, the ones that want the same data bank take
// turns.
APART L1Cost l1_cost(const LineSet *lines, int tag_banks) {
    L1Cost cost = {1, 1};
    uint32_t banks = 0, words = 0, count = (uint32_t)tag_banks;
    for (const LineUse *use = lines->use; use < lines->use + lines->count; use++) {
        Line folded = use->line ^ use->line >> 16;
        folded ^= folded >> 8;
        folded ^= folded >> 4;
        folded ^= folded >> 2;
        uint32_t bank = 1U << (count & (count - 1) ? folded % count : folded & (count - 1));
        // All ones while they go on together. Scattered lines would mislead branches.
        uint32_t same_lookup = (uint32_t)(((uint64_t)(banks & bank) - 1) >> 32);
        uint32_t same_wavefront = (uint32_t)(((uint64_t)(words & use->words) - 1) >> 32) & same_lookup;
        banks = (banks & same_lookup) | bank;
        words = (words & same_wavefront) | use->words;
        cost.lookups += (int32_t)same_lookup;
        cost.wavefronts += (int32_t)same_wavefront;
    }
    return (L1Cost){cost.lookups + lines->count, cost.wavefronts + lines->count};
}

void l1_create(L1 *l1, Arena *arena, const MemoryParams *params) {
    int sets = sets_in(params, params->l1.size);
    *l1 = (L1){.tags = tags_create(arena, sets, params->l1.ways, sizeof(L1Line) + sizeof(uint64_t)),
               .written_at = NEW(arena, Cycle, sets * params->l1.ways),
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
