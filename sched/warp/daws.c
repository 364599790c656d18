// Divergence-aware warp scheduling, after Rogers, O'Connor and Aamodt (MICRO 2013).
//
// A warp whose loads diverge needs a line of L1 for each lane or so, for as long as it stays in its loop.
// Before such a load, a warp claims those lines from a budget that the SM's schedulers share. One that finds
// too few waits, so that the others keep their lines until they have used them up.
#include "sched/policy.h"

typedef struct {
    struct {
        int lines, divergent_lines;
    } daws;
} Params;

typedef struct {
    int claims[SLOT_CAPACITY];
} State;

typedef struct {
    int claimed;
} Shared;

static const Key KEYS[] = {
    INTEGER_KEY(Params, daws, lines, 1, 1 << 20, "lines", "of L1 that an SM's warps may claim"),
    INTEGER_KEY(Params, daws, divergent_lines, 1, WARP_SIZE, "lines",
                "from which a load counts as divergent"),
    {0},
};

// 0 unless its next instruction is a divergent load.
static int footprint(const SchedulerView *view, const Params *p, int slot) {
    int lines = view->status(view, slot).loads ? view->next_lines(view, slot, NULL) : 0;
    return lines >= p->daws.divergent_lines ? lines : 0;
}

static void claim(const SchedulerView *view, State *s, int slot, int lines) {
    ((Shared *)view->shared)->claimed += lines - s->claims[slot];
    s->claims[slot] = lines;
}

// A warp that has a claim goes on, and the claim follows its latest divergent load, as lanes leave the loop.
static int pick(const SchedulerView *view, const void *params, void *state) {
    const Params *p = params;
    State *s = state;
    int claimed = ((const Shared *)view->shared)->claimed;
    for (SlotMask left = view->eligible; left;) {
        int slot = greedy_then_oldest(view, left), lines = footprint(view, p, slot);
        if (!lines)
            return slot;
        if (s->claims[slot] || !claimed || claimed + lines <= p->daws.lines) {
            claim(view, s, slot, lines);
            return slot;
        }
        left &= ~slot_bit(slot);
    }
    return NO_SLOT;
}

// A warp at a barrier may be waiting for one that has no claim.
static void notify(const SchedulerView *view, const WarpEvent *event, const void *params, void *state) {
    (void)params;
    if (event->kind == WARP_RETIRED || event->kind == WARP_AT_BARRIER)
        claim(view, state, event->slot, 0);
}

const Policy POLICY_daws = {.name = "daws",
                            .summary =
                                "divergence-aware: gto, but divergent loads wait until their lines fit L1",
                            .keys = KEYS,
                            .params_size = sizeof(Params),
                            .state_size = sizeof(State),
                            .shared_size = sizeof(Shared),
                            .pick = pick,
                            .notify = notify};
