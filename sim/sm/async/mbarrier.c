// The unit for mbarriers. Their states change at issue, as shared memory does. A warp that tries to wait for
// a phase that has not ended sleeps, until it does or until its patience runs out.
#include "isa/mbarrier.h"
#include "isa/diverge.h"
#include "sim/sm/sm.h"

uint64_t mbarrier_state(const Block *block, uint32_t address) {
    uint64_t state;
    memcpy(&state, (const uint8_t *)block->shared.bytes + address, sizeof state);
    return state;
}

static void count(Block *block, uint32_t address, uint32_t arrivals, uint32_t bytes) {
    uint64_t state = mbarrier_after(mbarrier_state(block, address), arrivals, bytes);
    memcpy((uint8_t *)block->shared.bytes + address, &state, sizeof state);
}

void mbarrier_count_bytes(Block *block, uint32_t address, uint32_t bytes) {
    count(block, address, 0, bytes);
}

void block_clear_shared(Block *block, SharedSpan span) {
    memset((uint8_t *)block->shared.bytes + span.start, 0, span.end - span.start);
}

void mbarrier_take_signal(Block *block, const Packet *signal) {
    block_clear_shared(block, signal->cleared);
    count(block, signal->barrier, signal->arrivals, signal->bytes);
}

static bool lanes_try_alike(const Access *access) {
    int first = lowest_bit(access->lanes);
    EACH_BIT(lane, access->lanes)
        if (access->address[lane] != access->address[first] ||
            (access->compare->u[lane] ^ access->compare->u[first]) >> 31)
            return false;
    return true;
}

static bool is_over(const Block *block, uint32_t barrier, bool phase) {
    return mbarrier_state(block, barrier) >> MBARRIER_PHASE_AT != phase;
}

bool mbarrier_test_fails(const Warp *warp, const Access *access, Sleep *sleep) {
    EACH_BIT(lane, access->lanes) {
        *sleep = (Sleep){warp->op, access->lanes, (uint32_t)access->address[lane],
                         access->compare->u[lane] >> 31, .until = NEVER};
        if (!is_over(warp->block, sleep->barrier, sleep->phase))
            return true;
    }
    return false;
}

// Other lanes of the warp may be the ones to end the phase, so it does not sleep while any can run.
static void describe_test(Sm *sm, Warp *warp, LsuEntry *entry) {
    const Access *access = &sm->executor->access;
    const Instruction *in = warp->op->in;
    int first = lowest_bit(access->lanes);
    Sleep sleep = {warp->op, access->lanes, (uint32_t)access->address[first], access->compare->u[first] >> 31,
                   .until = NEVER};
    bool are_alike = lanes_try_alike(access);
    LaneMask distinct = are_alike ? (LaneMask)1 << first : access->lanes;
    EACH_BIT(lane, sm->async.tiles.count ? distinct : 0)
        if (is_over(warp->block, (uint32_t)access->address[lane], access->compare->u[lane] >> 31))
            tiles_claim(sm, warp->block, (uint32_t)access->address[lane]);
    warp->async.last_try = are_alike ? sleep : (Sleep){0};
    if (!has_flag(in, FLAG_TRYWAIT) || is_over(warp->block, sleep.barrier, sleep.phase) ||
        warp->async.sleep.op || warp->op->write_board == NO_SCOREBOARD || !warp->async.last_try.op ||
        diverge_others_are_ready(&warp->state))
        return;
    warp->async.sleep = sleep;
    entry->kind = MIO_MBARRIER_WAIT;
    sm->async.late_answers++;
}

bool mbarrier_describe(Sm *sm, Warp *warp, LsuEntry *entry) {
    Access *access = &sm->executor->access;
    entry->kind = MIO_MBARRIER;
    if (access->space == SPACE_CLUSTER && !remote_split(sm, warp, entry, PACKET_ACCESS))
        return false;
    if (access->lanes && !access_perform_unbanked(sm, warp))
        return false;
    if (access->kind == ACCESS_LOAD)
        describe_test(sm, warp, entry);
    return true;
}

static void answer(Warp *warp, const Op *op, const Op *awaited, Cycle at) {
    board_resolve(&warp->boards, op->write_board, awaited, true, at);
    board_resolve(&warp->boards, DRAIN_BOARD, op, false, at);
}

// Its scoreboard stall is put down to `waker`.
static void wake(Sm *sm, Warp *warp, const Op *waker, Cycle at) {
    Sleep *sleep = &warp->async.sleep;
    sm->async.sleepers &= ~warp_bit(warp);
    if (sleep->is_dozing) {
        sleep->op = NULL;
        warp_release(sm, warp, at);
        return;
    }
    int predicate = sleep->op->in->operand[0].index;
    if (is_over(warp->block, sleep->barrier, sleep->phase)) {
        warp->state.p[predicate] |= sleep->lanes;
        tiles_claim(sm, warp->block, sleep->barrier);
    }
    warp->async.waker = waker;
    answer(warp, sleep->op, waker, at);
    sleep->op = NULL;
    sm->async.late_answers--;
    warp_reconsider(sm, warp);
}

void mbarriers_wake(Sm *sm, Block *block, Issuer issuer, Cycle now) {
    tiles_announce(sm, block);
    EACH_BIT(index, sm->async.sleepers & block->warps) {
        Warp *warp = &sm->warps[index];
        const Sleep *sleep = &warp->async.sleep;
        if (!is_over(block, sleep->barrier, sleep->phase))
            continue;
        Cycle at = now + sm->config->mbarrier.wake_latency;
        sm_note_unit(sm, (UnitSpan){sleep->since, at, UNIT_MBARRIERS, issuer, issuer_of(warp, sleep->op)});
        wake(sm, warp, issuer.code == warp->code ? issuer.op : sleep->op, at);
    }
}

void mbarriers_time_out(Sm *sm, Cycle now) {
    sm->async.next_timeout = NEVER;
    EACH_BIT(index, sm->async.sleepers) {
        Warp *warp = &sm->warps[index];
        if (warp->async.sleep.until <= now)
            wake(sm, warp, warp->async.sleep.op, now + sm->config->mbarrier.wake_latency);
        else
            sm->async.next_timeout = MIN(sm->async.next_timeout, warp->async.sleep.until);
    }
}

void mbarriers_review_time_out(Sm *sm, Cycle now) {
    if (sm->async.next_timeout != NEVER)
        async_expect(sm, sm->async.next_timeout = MIN(sm->async.next_timeout, now + 1));
}

static void fall_asleep(Sm *sm, Warp *warp, Cycle now, Cycle until) {
    warp->async.sleep.since = now;
    warp->async.sleep.until = until;
    sm->async.sleepers |= warp_bit(warp);
    async_expect(sm, sm->async.next_timeout = MIN(sm->async.next_timeout, until));
}

void mbarrier_doze(Sm *sm, Warp *warp, Cycle until) {
    const Sleep *tried = &warp->async.last_try;
    if (!tried->op || warp->async.sleep.op || is_over(warp->block, tried->barrier, tried->phase))
        return;
    warp->async.sleep = *tried;
    warp->async.sleep.is_dozing = true;
    warp_detain(warp, STALL_SLEEPING);
    fall_asleep(sm, warp, warp->wait_until, until);
}

void mbarrier_take(Sm *sm, const LsuEntry *entry, Cycle now) {
    Warp *warp = entry->warp;
    Sleep *sleep = &warp->async.sleep;
    Cycle done_at = now - 1 + entry->op->latency;
    if (entry->kind == MIO_MBARRIER) {
        if (entry->sends)
            remote_send(sm, entry->packets, NO_ITEM, now);
        answer(warp, entry->op, entry->op, done_at);
        if (entry->op->in->modifiers.mode != MODE_PHASECHK)
            mbarriers_wake(sm, warp->block, issuer_of(warp, entry->op), now);
    } else if (is_over(warp->block, sleep->barrier, sleep->phase)) {
        wake(sm, warp, entry->op, done_at);
    } else {
        fall_asleep(sm, warp, now, now + sm->config->mbarrier.patience);
    }
}
