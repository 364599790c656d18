// Programmatic dependent launch, as an SM sees it: a block lets the next launch begin early, and that
// launch's warps wait for this one's end where they need its results.
#include "sim/sm/sm.h"

// It counts once all the block's warps have said so or exited.
void block_release_dependents(Sm *sm, const Warp *warp, Cycle now) {
    Block *block = warp->block;
    block->releasing |= warp_bit(warp);
    if (block->has_released || block->running & ~block->releasing)
        return;
    block->has_released = true;
    *APPEND(&sm->arena, sm->ends) =
        (BlockEnd){{now, NULL}, sm->number, .launch = block->launch, .only_releases = true};
}

void warp_await_prerequisite(Warp *warp) {
    Block *block = warp->block;
    if (!block->is_early)
        return;
    block->awaiting_prerequisite |= warp_bit(warp);
    warp_detain(warp, STALL_BARRIER);
}

void blocks_take_release(Sm *sm, const Launch *launch, Cycle now) {
    for (Block *block = sm->blocks; block < sm->blocks + sm->config->sm.blocks; block++) {
        if (!block->warps || block->launch != launch)
            continue;
        block->is_early = false;
        EACH_BIT(index, block->awaiting_prerequisite)
            warp_release(sm, &sm->warps[index], now);
        block->awaiting_prerequisite = 0;
    }
}
