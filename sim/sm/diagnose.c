// Saying where a program failed, or where its warps stand when it does not end.
#include "sim/sm/sm.h"

#include <inttypes.h>

static void append_place(const Warp *warp, const Op *op, Error *error) {
    error_append(error, "warp %d of block %" PRIu64 " (SM %u), in '%s' at 0x%04x, %.200s",
                 warp_in_block(warp), warp->block->number, warp->state.place.sm, warp->code->program.name,
                 (unsigned)(op - warp->code->ops) * INSTRUCTION_BYTES, op->in->text);
}

void warp_blame(const Warp *warp, const Op *op, const char *cause, Error *error) {
    error_set(error, STATUS_RUN_FAILED, op->in->origin, "%s", "");
    append_place(warp, op, error);
    error_append(error, ": %s", cause);
}

void sm_fail(Sm *sm, const Warp *warp, Cycle now, const char *cause) {
    if (sm->failed)
        return;
    sm->failed = true;
    sm->failed_at = now;
    sm->failure = sm->executor->failure;
    warp_blame(warp, warp->op, cause, &sm->error);
}

static bool is_at_barrier(const Warp *warp) {
    return warp->hold_until == NEVER && warp->hold_stall == STALL_BARRIER;
}

// A warp that waits at a barrier or a fence has passed the instruction that brought it there, and at a
// barrier perhaps some arithmetic too.
static const Op *standing_at(const Warp *warp) {
    return is_at_barrier(warp) ? warp->arrived_by
                               : warp->op - (warp->hold_until == NEVER && warp->op > warp->code->ops);
}

static void append_barrier(const Warp *warp, Error *error) {
    const Block *block = warp->block;
    uint32_t number = warp->state.arrival.barrier;
    const Barrier *barrier = &block->barriers[number];
    error_append(error, "waiting at barrier %u, which %u of %u warps have reached", number, barrier->arrived,
                 barrier->expected ? barrier->expected : (uint32_t)count_bits(block->running));
    int exited = count_bits(block->warps & ~block->running);
    if (barrier->expected && exited)
        error_append(error, "; %d of the block's warps %s exited", exited, exited == 1 ? "has" : "have");
}

static void append_wait(const Sm *sm, const Warp *warp, Cycle now, Error *error) {
    Stall stall = warp_stall(sm, warp, now);
    if (is_at_barrier(warp))
        append_barrier(warp, error);
    else
        error_append(error, "%s", stall == STALL_NOT_SELECTED ? "running" : STALL_NAMES[stall].meaning);
}

static bool stand_together(const Warp *a, const Warp *b) {
    return standing_at(a) == standing_at(b) && is_at_barrier(a) == is_at_barrier(b) &&
           (!is_at_barrier(a) || a->state.arrival.barrier == b->state.arrival.barrier);
}

void sm_describe(const Sm *sm, Cycle now, int *lines, Error *error) {
    for (WarpMask left = sm->resident; left && *lines > 0; --*lines) {
        const Warp *first = &sm->warps[lowest_bit(left)];
        int others = -1;
        EACH_BIT(index, left)
            if (stand_together(first, &sm->warps[index])) {
                left &= ~warp_bit(&sm->warps[index]);
                others++;
            }
        Error line;
        error_set(&line, STATUS_RUN_FAILED, standing_at(first)->in->origin, "%s", "");
        append_place(first, standing_at(first), &line);
        error_append(error, "\n%s: ", line.text);
        append_wait(sm, first, now, error);
        if (others)
            error_append(error, "; %d more of this SM's warps stand here", others);
    }
}
