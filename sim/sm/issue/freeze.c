// An instruction that cannot be dispatched at once freezes its sub-core. Results are timed by counting
// cycles, so the pipes' timers and every warp's stall count stop with it. Memory goes on.
#include "sim/sm/sm.h"

static void pause_pipes(Subcore *sub, Cycle cycles, Cycle now) {
    EACH_BIT(pipe, (sub->maybe_closed | BUSIEST_GATES) & low_bits(PIPE_XU) & ~(1U << PIPE_TENSOR))
        sub->opens_at[pipe] += sub->opens_at[pipe] > now + 1 ? cycles : 0;
    if (sub->opens_at[FMA_LITE] > now + 1 && sub->opens_at[FMA_LITE] < NEVER)
        sub->opens_at[FMA_LITE] += cycles;
}

// For a warp in the wheel that waits for nothing but its stall count, as most do.
static void move_in_wheel(Sm *sm, Warp *warp, Cycle cycles) {
    wheel_remove(sm, warp);
    wheel_add(sm, warp, warp->wait_until += cycles);
    tally_of(sm, warp->op)->stalls[STALL_WAIT] += (uint64_t)cycles;
}

static void pause_warp(Sm *sm, Warp *warp, Cycle cycles) {
    bool is_scheduled = !sm->plain && !(sm->parked & warp_bit(warp));
    if (is_scheduled && warp->ready_at == warp->wait_until && warp->hold_until < warp->wait_until &&
        warp->wait_until + cycles - warp->since < WHEEL_SLOTS - 1 && !(sm->far & warp_bit(warp))) {
        move_in_wheel(sm, warp, cycles);
        return;
    }
    if (is_scheduled)
        warp_unschedule(sm, warp);
    if (warp->hold_stall == STALL_BRANCH_RESOLVING && warp->hold_until >= warp->wait_until) {
        warp->hold_until += cycles;
        warp->fetch_until += warp->fetch_until > warp->wait_until ? cycles : 0;
    }
    warp->wait_until += cycles;
    if (is_scheduled)
        warp_schedule(sm, warp);
}

int freeze(Sm *sm, Warp *issuer, Cycle cycles, Cycle now) {
    Subcore *sub = warp_subcore(sm, issuer);
    const Op *op = issuer->op;
    sub->thaws_at = now + 1 + cycles;
    sub->frozen_cycles += cycles;
    sub->collides_at += sub->collides_at > now ? cycles : 0;
    Cycle paused = cycles - op->long_reads;
    if (paused <= 0)
        return 0;
    pause_pipes(sub, paused, now);
    EACH_BIT(slot, sub->counting) {
        Warp *warp = &sub->warps[slot];
        if (warp->wait_until <= now + 1)
            sub->counting &= ~slot_bit(slot);
        else if (warp != issuer && !(sm->exited & warp_bit(warp)))
            pause_warp(sm, warp, paused);
    }
    return op->stall > 1 ? (int)paused : 0;
}
