// Only for speed. Between two of an SM's windows, the other SMs push it out of the CPU's cache. Many misses
// at once cost the CPU little more than one, so what the window will need is fetched level by level.
#include "sim/sm/sm.h"

static inline void fetch_timing(const Warp *warp) {
    cpu_touch_bytes(warp, &warp->boards + 1);
    cpu_touch_line(&warp->state.r);
}

static void fetch_range(const void *from, const void *to) {
    for (const char *at = from; at < (const char *)to; at += CPU_LINE_BYTES)
        cpu_prefetch_line(at);
}

// Of each sub-core, only what the usual slots need.
void sm_foresee(const Sm *sm) {
    fetch_range(sm, &sm->journal.filter);
    for (const Subcore *sub = sm->subcores; sub < sm->subcores + USUAL_SUBCORES; sub++) {
        fetch_range(sub, &sub->view.born[SLOT_LIMIT]);
        fetch_range(sub->view.block_born, &sub->view.block_born[SLOT_LIMIT]);
        fetch_range(&sub->hw, &sub->hw.groups[1]);
    }
}

// Their items lead to one another, and following them would cost more than fetching all in a row.
static void fetch_pools(const Lsu *lsu) {
    if (lsu->loads.count > lsu->free_loads.count)
        cpu_touch_bytes(lsu->loads.items, lsu->loads.items + lsu->loads.count);
    if (lsu->waiters.count > lsu->free_waiters.count) {
        cpu_touch_bytes(lsu->waiters.items, lsu->waiters.items + lsu->waiters.count);
        cpu_touch_bytes(lsu->tickets.items, lsu->tickets.items + lsu->tickets.count);
    }
}

static void fetch_lists(const Sm *sm, Cycle end) {
    const Lsu *lsu = &sm->lsu;
    cpu_prefetch_line(lsu->outbox.items);
    cpu_prefetch_line(lsu->replies.due.items);
    if (lsu->free_tickets.count)
        cpu_prefetch_line(&lsu->free_tickets.items[lsu->free_tickets.count - 1]);
    if (lsu->free_loads.count)
        cpu_prefetch_line(&lsu->free_loads.items[lsu->free_loads.count - 1]);
    cpu_prefetch_line(&lsu->waiting.leaves_at[lsu->waiting.oldest]);
    cpu_prefetch_line(&lsu->looked_up.leaves_at[lsu->looked_up.oldest]);
    EACH_BIT(index, lsu->replies.filled) {
        const ReplyBucket *bucket = &lsu->replies.buckets[index];
        if (bucket->earliest < end)
            cpu_touch_bytes(bucket->replies.items, bucket->replies.items + bucket->replies.count);
    }
    for (int subcore = 0; subcore < sm->subcore_count; subcore++)
        for (int i = 0; i <= sm->mio.queues[subcore].count; i++)
            cpu_touch_line(mio_entry_at(&sm->mio, subcore, i));
}

// The window's new blocks will take each sub-core's lowest ones.
static void fetch_vacant_slots(const Sm *sm, Cycle end) {
    int warps = 0;
    EACH(command, sm->commands)
        if (command->kind == COMMAND_START && command->cycle < end)
            warps += launch_warps(command->launch);
    for (const Subcore *sub = sm->subcores; sub < sm->subcores + sm->subcore_count; sub++) {
        WarpMask vacant = sm->vacated & (WarpMask)sub->slots << sub->first;
        for (int left = warps; vacant && left > 0; left -= sm->subcore_count, vacant &= vacant - 1) {
            const Warp *warp = &sm->warps[lowest_bit(vacant)];
            cpu_touch_bytes(warp, &warp->state.ur[8]);
            cpu_touch_bytes(&warp->state.ur[URZ], warp->state.divergence.pc);
        }
    }
}

// Returns the warps that have instructions in the queues.
static WarpMask fetch_queued(const Sm *sm) {
    WarpMask queued = 0;
    for (int subcore = 0; subcore < sm->subcore_count; subcore++) {
        for (int i = 0; i < sm->mio.queues[subcore].count; i++)
            queued |= (WarpMask)1 << (mio_entry_at(&sm->mio, subcore, i)->warp - sm->warps);
        if (sm->mio.queues[subcore].count)
            l1_foresee_all(&sm->lsu.l1, &mio_entry_at(&sm->mio, subcore, 0)->lines);
    }
    return queued;
}

// Returns the warps that the window's replies go to.
static WarpMask fetch_answered(const Sm *sm) {
    const Lsu *lsu = &sm->lsu;
    WarpMask answered = 0;
    EACH(reply, lsu->replies.due)
        cpu_touch_line(&lsu->tickets.items[reply_ticket(*reply)]);
    EACH(reply, lsu->replies.due) {
        const Ticket *ticket = &lsu->tickets.items[reply_ticket(*reply)];
        if (ticket->way != NO_WAY) {
            L1Place place = l1_place(&lsu->l1, ticket->set, ticket->way);
            cpu_touch_line(place.line);
            cpu_touch_line(place.tickets);
        }
        if (ticket->next != NO_ITEM)
            cpu_touch_line(&lsu->waiters.items[ticket->next]);
        if (ticket->load != NO_ITEM && !ticket->is_of_tma) {
            cpu_touch_line(&lsu->loads.items[ticket->load]);
            answered |= (WarpMask)1 << ticket->warp;
        }
    }
    return answered;
}

void sm_warm_up(Sm *sm, Cycle end) {
    WarpMask waking = sm->resident & ~sm->parked & ~sm->far;
    fetch_pools(&sm->lsu);
    fetch_lists(sm, end);
    EACH_BIT(index, waking)
        fetch_timing(&sm->warps[index]);
    replies_gather(sm, end);
    if (sm->next_command_at < end && sm->commands.count)
        fetch_vacant_slots(sm, end);
    WarpMask others = fetch_queued(sm) | (sm->lsu.next_reply_at < end ? fetch_answered(sm) : 0);
    EACH_BIT(index, others & ~waking)
        fetch_timing(&sm->warps[index]);
    EACH_BIT(index, waking & ~sm->exited)
        warp_warm(sm, &sm->warps[index]);
}
