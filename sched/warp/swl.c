// Static warp limiting: only the few oldest warps compete, so that their data fits L1. They keep their places
// while they wait for memory.
#include "sched/policy.h"

typedef struct {
    struct {
        int warps;
    } swl;
} Params;

static const Key KEYS[] = {
    INTEGER_KEY(Params, swl, warps, 1, SLOT_CAPACITY, "warps", "of one scheduler that may issue"),
    {0},
};

// A warp at a barrier, or asleep, may be waiting for one beyond the limit.
static bool holds_a_place(const SchedulerView *view, int slot) {
    if (slot_is_eligible(view, slot))
        return true;
    WarpWait wait = view->status(view, slot).wait;
    return wait == WAITS_BRIEFLY || wait == WAITS_FOR_MEMORY;
}

static int pick(const SchedulerView *view, const void *params, void *state) {
    (void)state;
    SlotMask left = view->resident;
    for (int places = ((const Params *)params)->swl.warps; places && left;) {
        int slot = oldest_of(view, left);
        left &= ~slot_bit(slot);
        places -= holds_a_place(view, slot);
    }
    return greedy_then_oldest(view, view->eligible & ~left);
}

const Policy POLICY_swl = {.name = "swl",
                           .summary = "static warp limiting: gto among the few oldest warps",
                           .keys = KEYS,
                           .params_size = sizeof(Params),
                           .pick = pick};
