// Two-level scheduling: only a small active set competes. A warp that meets a long wait leaves the set and
// joins a queue; the first in that queue that can issue takes its place. So warps reach their loads in
// groups, and one group's arithmetic hides another's wait.
#include "sched/policy.h"

typedef enum { INNER_LRR, INNER_GTO } Inner;

typedef struct {
    struct {
        int active, inner;
    } twolevel;
} Params;

typedef struct {
    SlotMask active;
    uint64_t tickets, ticket[SLOT_CAPACITY]; // the order of the queue
} State;

static const char *const INNERS[] = {"lrr", "gto", NULL};

static const Key KEYS[] = {
    INTEGER_KEY(Params, twolevel, active, 1, SLOT_CAPACITY, "warps", "in one scheduler's active set"),
    CHOICE_KEY(Params, twolevel, inner, INNERS, "the policy within that set"),
    {0},
};

static void enqueue(State *s, int slot) {
    s->active &= ~slot_bit(slot);
    s->ticket[slot] = s->tickets++;
}

static int first_in_queue(const State *s, SlotMask slots) {
    int first = lowest_bit(slots);
    EACH_BIT(slot, slots)
        if (s->ticket[slot] < s->ticket[first])
            first = slot;
    return first;
}

static int pick(const SchedulerView *view, const void *params, void *state) {
    const Params *p = params;
    State *s = state;
    EACH_BIT(slot, s->active & ~view->eligible)
        if (view->status(view, slot).wait != WAITS_BRIEFLY)
            enqueue(s, slot);
    while (view->eligible & ~s->active && count_bits(s->active) < p->twolevel.active)
        s->active |= slot_bit(first_in_queue(s, view->eligible & ~s->active));
    SlotMask rivals = view->eligible & s->active;
    return p->twolevel.inner == INNER_GTO ? greedy_then_oldest(view, rivals) : next_in_turn(view, rivals);
}

static void notify(const SchedulerView *view, const WarpEvent *event, const void *params, void *state) {
    (void)view, (void)params;
    if (event->kind == WARP_LAUNCHED || event->kind == WARP_RETIRED)
        enqueue(state, event->slot);
}

const Policy POLICY_twolevel = {.name = "twolevel",
                                .summary = "a small active set, which a warp leaves at a long wait",
                                .keys = KEYS,
                                .params_size = sizeof(Params),
                                .state_size = sizeof(State),
                                .pick = pick,
                                .notify = notify};
