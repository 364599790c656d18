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

APART int l1_passes(const LineSet *lines, int tag_banks) {
    uint8_t queued[WARP_SIZE] = {0}, passes = 0;
    for (const LineUse *use = lines->use; use < lines->use + lines->count; use++) {
        uint8_t place = ++queued[tag_bank_of(use->line, (uint32_t)tag_banks)];
        passes = MAX(passes, place);
    }
    return passes;
}

// Each pass needs a wavefront for each half or quarter of the warp that a wide access has in it, or else for
// each of its lines that want the same data bank.
APART L1Cost l1_cost(const LineSet *lines, int size, int tag_banks) {
    // For each pass: the banks or quarters that at least one, two, three and four of its lines want.
    Row once = {{0}}, twice = {{0}}, thrice = {{0}}, more = {{0}};
    uint8_t queued[WARP_SIZE] = {0};
    L1Cost cost = {0};
    for (const LineUse *use = lines->use; use < lines->use + lines->count; use++) {
        int pass = queued[tag_bank_of(use->line, (uint32_t)tag_banks)]++;
        uint32_t wanted = size > 4 ? use->quarters : use->words;
        more.u[pass] |= thrice.u[pass] & wanted;
        thrice.u[pass] |= twice.u[pass] & wanted;
        twice.u[pass] |= once.u[pass] & wanted;
        once.u[pass] |= wanted;
        cost.passes = MAX(cost.passes, pass + 1);
    }
    for (int pass = 0; pass < cost.passes; pass++)
        cost.wavefronts += size > 8   ? count_bits(once.u[pass])
                           : size > 4 ? (bool)(once.u[pass] & 3) + (bool)(once.u[pass] & 12)
                                      : 1 + (bool)twice.u[pass] + (bool)thrice.u[pass] + (bool)more.u[pass];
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
