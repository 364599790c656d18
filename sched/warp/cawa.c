// Criticality-aware scheduling, after the scheduler of Lee, Arunkumar and Wu's CAWA (ISCA 2015), without its
// cache policy. One warp runs until it stalls, and then the one that looks set to finish last.
#include "sched/policy.h"

typedef struct {
    Cycle launched_at[SLOT_CAPACITY];
    int64_t issued[SLOT_CAPACITY];
} State;

// The instructions ahead of it at its own pace so far, plus the cycles that it has lost. A jump back puts the
// loop's body ahead of it again, and a jump forward takes off what it skips.
static int64_t criticality(const SchedulerView *view, const State *s, int slot) {
    WarpStatus status = view->status(view, slot);
    Cycle age = view->now - s->launched_at[slot];
    return (status.code_size - status.pc) * age / MAX(s->issued[slot], 1) + age - s->issued[slot];
}

static int pick(const SchedulerView *view, const void *params, void *state) {
    (void)params;
    if (slot_is_eligible(view, view->last))
        return view->last;
    int64_t most = INT64_MIN;
    SlotMask critical = 0;
    EACH_BIT(slot, view->eligible) {
        int64_t own = criticality(view, state, slot);
        if (own >= most)
            critical = (own == most ? critical : 0) | slot_bit(slot);
        most = MAX(most, own);
    }
    return oldest_of(view, critical);
}

static void notify(const SchedulerView *view, const WarpEvent *event, const void *params, void *state) {
    (void)view, (void)params;
    State *s = state;
    if (event->kind == WARP_LAUNCHED) {
        s->launched_at[event->slot] = event->cycle;
        s->issued[event->slot] = 0;
    }
    s->issued[event->slot] += event->kind == WARP_ISSUED;
}

const Policy POLICY_cawa = {.name = "cawa",
                            .summary =
                                "criticality-aware: greedy, then the warp that looks set to finish last",
                            .state_size = sizeof(State),
                            .pick = pick,
                            .notify = notify};
