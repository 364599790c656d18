// Finding reads of a tile for whose mbarrier no warp has waited. On a GPU they work if the copy is quick
// enough.
#include "isa/mbarrier.h"
#include "sim/sm/sm.h"

static void forget(Sm *sm, int place) {
    sm->async.tiles.items[place] = sm->async.tiles.items[--sm->async.tiles.count];
}

// It takes the place of any that began at the same address.
uint64_t tile_expect(Sm *sm, const Packet *tile) {
    Async *async = &sm->async;
    for (int i = async->tiles.count; i--;)
        if (async->tiles.items[i].cluster == tile->cluster &&
            async->tiles.items[i].span.start == tile->box.start)
            forget(sm, i);
    *APPEND(&sm->arena, async->tiles) =
        (UnclaimedTile){++async->tiles_ever, tile->cluster,     box_span(&tile->box),
                        tile->barrier,       tile->issuer.code, .op = tile->issuer.op};
    return async->tiles_ever;
}

void tile_note_landing(Sm *sm, const Block *block, const Packet *tile) {
    uint64_t number = tile->tile ? tile->tile : tile_expect(sm, tile);
    EACH(noted, sm->async.tiles)
        if (noted->number == number) {
            noted->has_landed = true;
            noted->phase = mbarrier_state(block, tile->barrier) >> MBARRIER_PHASE_AT;
        }
}

void tiles_announce(Sm *sm, const Block *block) {
    EACH(tile, sm->async.tiles)
        if (tile->cluster == block->cluster.number && tile->has_landed)
            tile->is_announced |= mbarrier_state(block, tile->barrier) >> MBARRIER_PHASE_AT != tile->phase;
}

void tiles_claim(Sm *sm, const Block *block, uint32_t barrier) {
    tiles_announce(sm, block);
    for (int i = sm->async.tiles.count; i--;) {
        const UnclaimedTile *tile = &sm->async.tiles.items[i];
        if (tile->cluster == block->cluster.number && tile->barrier == barrier && tile->is_announced)
            forget(sm, i);
    }
}

void tiles_forget(Sm *sm, const Block *block) {
    for (int i = sm->async.tiles.count; i--;)
        if (sm->async.tiles.items[i].cluster == block->cluster.number)
            forget(sm, i);
}

const UnclaimedTile *tiles_meet(const Sm *sm, const Block *block, SharedSpan span) {
    EACH(tile, sm->async.tiles)
        if (tile->cluster == block->cluster.number && span.start < tile->span.end &&
            tile->span.start < span.end)
            return tile;
    return NULL;
}

void tiles_check_read(Sm *sm, const Warp *warp, SharedSpan span, Cycle now) {
    const UnclaimedTile *tile = tiles_meet(sm, warp->block, span);
    if (tile)
        sm_note_stray(sm,
                      (Stray){now, warp->code, warp->op->in, .copy = tile->op->in, .copy_code = tile->code});
}
