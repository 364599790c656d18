// What a warp waits for between two issues, and until when.
#include "sim/sm/sm.h"

// Charges the cycles from `*from` to `until`, if there are any. A sign of -1 takes that back.
static inline void charge(Tally *tally, Stall stall, Cycle *from, Cycle until, int sign) {
    until = MAX(until, *from);
    tally->stalls[stall] += (uint64_t)(sign * (until - *from));
    *from = until;
}

// Returns when the last stage ends, or NEVER, having charged nothing, while that is not known.
INLINE Cycle charge_stages(const Sm *sm, Warp *warp, int sign) {
    Scoreboards *boards = &warp->boards;
    bool has_exited = sm->exited & warp_bit(warp);
    boards->awaited = has_exited ? 1 << DRAIN_BOARD : warp->op->waits;
    if (boards->awaited & boards->unresolved)
        return NEVER;
    BoardWait wait =
        has_exited ? (BoardWait){0, boards->clear_at[DRAIN_BOARD]} : boards_wait(boards, warp->op, true);
    Cycle held_until = warp_held_until(warp);
    if (MAX(held_until, MAX(wait.long_until, wait.short_until)) == NEVER)
        return NEVER;
    Cycle at = warp->since;
    Tally *tally = tally_of(sm, warp->op);
    charge(tally, STALL_WAIT, &at, warp->wait_until, sign);
    if (MAX(held_until, MAX(warp->fetch_until, warp->constant_until)) > at) {
        charge(tally, warp->hold_stall, &at, held_until, sign);
        charge(tally, warp->fetch_stall, &at, warp->fetch_until, sign);
        charge(tally, STALL_IMC_MISS, &at, warp->constant_until, sign);
    }
    charge(tally, STALL_LONG_SCOREBOARD, &at, wait.long_until, sign);
    charge(tally, has_exited ? STALL_DRAIN : STALL_SHORT_SCOREBOARD, &at, wait.short_until, sign);
    return at;
}

static inline void place(Sm *sm, Warp *warp, Cycle at) {
    if (at == NEVER) {
        sm->parked |= warp_bit(warp);
    } else if (!sm->plain) {
        warp->ready_at = at;
        if (at > sm->now && at - sm->now < WHEEL_SLOTS) {
            wheel_add(sm, warp, at);
        } else {
            sm->far |= warp_bit(warp);
            sm->next_far_at = MIN(sm->next_far_at, at);
        }
    }
}

APART static void schedule_any(Sm *sm, Warp *warp) {
    place(sm, warp, charge_stages(sm, warp, !sm->plain));
}

// Most warps wait only for their stall count and for plain scoreboards.
APART void warp_schedule(Sm *sm, Warp *warp) {
    const Op *op = warp->op;
    Cycle at = warp->wait_until;
    bool is_usual = !sm->plain && op->counted_board == NO_SCOREBOARD && !(sm->exited & warp_bit(warp));
    if (is_usual && op->waits & warp->boards.unresolved) {
        warp->boards.awaited = op->waits;
        sm->parked |= warp_bit(warp);
    } else if (!is_usual || warp->hold_until > at || warp->fetch_until > at || warp->constant_until > at ||
               at < warp->since) {
        schedule_any(sm, warp);
    } else {
        BoardWait wait = boards_wait(&warp->boards, op, true);
        Tally *tally = tally_of(sm, op);
        tally->stalls[STALL_WAIT] += (uint64_t)(at - warp->since);
        charge(tally, STALL_LONG_SCOREBOARD, &at, wait.long_until, 1);
        charge(tally, STALL_SHORT_SCOREBOARD, &at, wait.short_until, 1);
        place(sm, warp, at);
    }
}

void warp_unschedule(Sm *sm, Warp *warp) {
    charge_stages(sm, warp, -1);
    wheel_remove(sm, warp);
    sm->far &= ~warp_bit(warp);
}

// A stage whose end is not known yet lasts past `now`.
static void charge_until(const Sm *sm, const Warp *warp, Cycle now) {
    bool has_exited = sm->exited & warp_bit(warp);
    BoardWait wait = has_exited ? (BoardWait){0, NEVER} : boards_wait(&warp->boards, warp->op, false);
    Cycle at = warp->since;
    Tally *tally = tally_of(sm, warp->op);
    charge(tally, STALL_WAIT, &at, MIN(warp->wait_until, now), 1);
    charge(tally, warp->hold_stall, &at, MIN(warp_held_until(warp), now), 1);
    charge(tally, warp->fetch_stall, &at, MIN(warp->fetch_until, now), 1);
    charge(tally, STALL_IMC_MISS, &at, MIN(warp->constant_until, now), 1);
    charge(tally, STALL_LONG_SCOREBOARD, &at, MIN(wait.long_until, now), 1);
    charge(tally, has_exited ? STALL_DRAIN : STALL_SHORT_SCOREBOARD, &at, MIN(wait.short_until, now), 1);
}

void warp_settle(Sm *sm, Warp *warp, Cycle now) {
    WarpMask bit = warp_bit(warp);
    if (!sm->plain && sm->ready & bit) {
        charge_ready_cycles(sm, warp_subcore(sm, warp), warp, warp->slot, now);
    } else if (!sm->plain) {
        if (!(sm->parked & bit))
            warp_unschedule(sm, warp);
        charge_until(sm, warp, now);
    }
    sm->ready &= ~bit;
    sm->stuck &= ~bit;
    sm->parked &= ~bit;
}

APART void warp_fetch(Sm *sm, Warp *warp) {
    const Op *op = warp->op;
    Cycle now = warp->since;
    if (op->code_line != NOT_FETCHED) {
        Cycle fetched = caches_code(&sm->caches, sm->config, op->code_line, now);
        warp->fetch_until = MAX(warp->fetch_until, fetched);
    }
    if (op->constant != NOT_FETCHED && op->pipe != PIPE_ADU)
        warp->constant_until = caches_constant(&sm->caches, sm->config, false, op->constant,
                                               MAX(warp->wait_until, warp->fetch_until));
}

APART void warp_advance(Sm *sm, Warp *warp, Op *op) {
    bool jumps = op != warp->op + 1;
    warp_turn_to(warp_subcore(sm, warp), warp, warp->slot, op);
    if (op->fetches || (jumps && op->code_line != NOT_FETCHED))
        warp_fetch(sm, warp);
    warp_schedule(sm, warp);
}
