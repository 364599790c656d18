#include "sched/starvation.h"

const Key STARVATION_KEYS[] = {
    INTEGER_KEY(StarvationParams, starvation, patience, 1, 2000000000, "cycles",
                "for which a policy other than hw may pass over a warp", .need = NEEDS_GUARD),
    INTEGER_KEY(StarvationParams, starvation, turn, 1, 1000000, "cycles",
                "for which that warp then goes first", .need = NEEDS_GUARD),
    {0},
};

// Of several whose turn it is, the one that has waited longest issues, so that they cannot starve one
// another.
int starvation_pick(Starvation *s, const SchedulerView *view, const StarvationParams *params) {
    EACH_BIT(slot, view->eligible & ~s->passed)
        s->passed_since[slot] = view->now;
    s->passed |= view->eligible;
    int first = NO_SLOT;
    EACH_BIT(slot, view->eligible) {
        if (view->now - s->passed_since[slot] >= params->starvation.patience)
            s->first_until[slot] = view->now + params->starvation.turn;
        if (s->first_until[slot] > view->now &&
            (first == NO_SLOT || s->passed_since[slot] < s->passed_since[first]))
            first = slot;
    }
    return first;
}
