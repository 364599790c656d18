// Taking blocks off an SM, and putting them back. A halted warp issues no more, and its cycles count for
// nothing; its block leaves once its accesses have ended. Each context has its own warps and blocks, so
// saving copies nothing.
#include "sim/sm/sm.h"

// Far below any switch's time.
enum { HALT_CHECK_INTERVAL = 32 };

void sm_use_context(Sm *sm, int number) {
    ContextState *context = &sm->contexts[number];
    if (context == sm->context)
        return;
    if (!context->warps) {
        context->warps = NEW(&sm->arena, Warp, SM_WARP_LIMIT);
        context->blocks = NEW(&sm->arena, Block, sm->config->sm.blocks);
        for (int index = 0, stride = slot_stride(sm->config); index < SM_WARP_LIMIT; index++)
            context->warps[index] = (Warp){.bit = (WarpMask)1 << index,
                                           .index = (uint8_t)index,
                                           .subcore = (uint8_t)(index / stride),
                                           .slot = (uint8_t)(index % stride)};
    }
    sm->context = context;
    sm->warps = context->warps;
    sm->blocks = context->blocks;
    for (int subcore = 0; subcore < sm->subcore_count; subcore++)
        sm->subcores[subcore].warps = &sm->warps[sm->subcores[subcore].first];
}

// Buffers stand for the addresses in them, which errs on the safe side. A coherent access talks to other
// blocks.
APART void block_note_access(Block *block, const Store *store, const Access *access) {
    uint64_t buffers = 0;
    EACH_BIT(lane, access->lanes)
        buffers |= (uint64_t)1 << (store->from[offset_of(access->address[lane]) / REGION_BYTES] -
                                   store->buffers.items) %
                                      64;
    bool is_final = access->coherent || access_is_atomic(access);
    block->buffers_written |= is_final || access->kind == ACCESS_STORE ? buffers : 0;
    block->buffers_read |= is_final || access->kind != ACCESS_STORE ? buffers : 0;
}

static void halt(Sm *sm, Warp *warp, Cycle now) {
    warp_settle(sm, warp, now);
    warp_subcore(sm, warp)->counting &= ~slot_bit(warp->slot);
    warp_leave(sm, warp, now);
    sm->halted |= warp_bit(warp);
}

// A block whose warps have all exited is as good as finished. One that may have work in the asynchronous
// units, or share a cluster, is left to finish.
void blocks_stop(Sm *sm, Cycle now) {
    const Mechanism *mechanism = sm->config->mechanism;
    for (Block *block = sm->blocks; block < sm->blocks + sm->config->sm.blocks; block++) {
        if (!block->running || launch_is_async(block->launch) || launch_cluster_blocks(block->launch) > 1)
            continue;
        block->fate =
            mechanism->fate(mechanism->may_flush && !(block->buffers_read & block->buffers_written));
        EACH_BIT(index, block->fate == FATE_FINISH ? 0 : block->running)
            halt(sm, &sm->warps[index], now);
    }
    sm->check_halted_at = now;
}

static bool is_quiet(const Sm *sm, const Block *block, Cycle now) {
    EACH_BIT(index, block->running) {
        const Scoreboards *boards = &sm->warps[index].boards;
        for (int board = 0; board < BOARD_SLOTS; board++)
            if (boards->unresolved || boards->clear_at[board] > now)
                return false;
    }
    return block->resident == block->running;
}

// A block that waits for a page is left alone until the replay.
void blocks_check_halted(Sm *sm, Cycle now) {
    WarpMask faulted = 0;
    for (Block *block = sm->blocks; block < sm->blocks + sm->config->sm.blocks; block++) {
        faulted |= block->running & sm->faults.waiting ? block->running : 0;
        if (!(block->running & sm->halted) || !is_quiet(sm, block, now))
            continue;
        sm->halted &= ~block->running;
        block_leave(sm, block, now);
    }
    sm->check_halted_at = sm->halted & ~faulted ? now + HALT_CHECK_INTERVAL : NEVER;
}

// Older blocks come back first, and so stay the older ones.
void blocks_resume(Sm *sm, Cycle now) {
    for (;;) {
        Block *oldest = NULL;
        for (Block *block = sm->blocks; block < sm->blocks + sm->config->sm.blocks; block++)
            if (block->warps && block->fate == FATE_SAVE && (!oldest || block->born < oldest->born))
                oldest = block;
        if (!oldest)
            return;
        oldest->fate = FATE_FINISH;
        EACH_BIT(index, oldest->running) {
            Warp *warp = &sm->warps[index];
            warp_enter(sm, warp, now);
            warp_schedule(sm, warp);
        }
        block_enter(sm, oldest, now);
    }
}
