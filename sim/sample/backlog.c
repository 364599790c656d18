// Skipped launches leave their lines in L2 too. Most are pushed out again before any launch is run, so their
// touches are worked out only then.
#include "sim/sample/parts.h"

void backlog_add(Sampler *sampler, const Precedent *precedent, const Pointers *pointers,
                 const Outcome *outcome) {
    Backlog *backlog = &sampler->backlog;
    SkippedLaunch *launch = APPEND(&backlog->arena, backlog->launches);
    *launch = (SkippedLaunch){precedent,
                              .fetched_bytes = outcome->counters[COUNT_DRAM_SECTORS_READ] * SECTOR_BYTES};
    EACH(pointer, *pointers)
        *APPEND(&backlog->arena, launch->pointers) = *pointer;
}

void backlog_clear(Backlog *backlog) {
    arena_free(&backlog->arena);
    *backlog = (Backlog){0};
}

void backlog_settle(Sampler *sampler) {
    Backlog *backlog = &sampler->backlog;
    Trail *unwarmed = &sampler->gpu->unwarmed;
    int first = backlog->launches.count;
    bool fills_l2 = false;
    for (uint64_t touches = 0, bytes = 0; first > 0 && !fills_l2;) {
        const SkippedLaunch *launch = &backlog->launches.items[--first];
        touches += launch->precedent->trail.count;
        bytes += launch->fetched_bytes;
        fills_l2 = touches >= unwarmed->limit || bytes >= (uint64_t)sampler->config->memory.l2.size;
    }
    if (fills_l2)
        unwarmed->count = 0;
    for (int place = first; place < backlog->launches.count; place++) {
        const SkippedLaunch *launch = &backlog->launches.items[place];
        trail_add_moved(unwarmed, &launch->precedent->trail, &launch->precedent->pointers, &launch->pointers);
    }
    backlog_clear(backlog);
}
