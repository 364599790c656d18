#include "sched/warp/hw.h"

typedef struct {
    struct {
        int ranking_delay;
    } hw;
} Params;

static const Key KEYS[] = {
    INTEGER_KEY(Params, hw, ranking_delay, 1, HW_HISTORY, "cycles", "before an issue affects the choice"),
    {0},
};

int hw_rank(SlotMask rivals, const SchedulerView *view, const void *params, const HwState *s) {
    const Params *p = params;
    unsigned unseen = (unsigned)count_bits(s->recent & ((1U << p->hw.ranking_delay) - 1));
    uint64_t seen = (s->issues - unseen) % HW_HISTORY;
    int64_t best = INT64_MIN;
    EACH_BIT(slot, rivals) {
        HwCounts room = ~s->groups[(unsigned)slot / SLOT_LIMIT].after[seen];
        int64_t merit = (int64_t)(hw_count_of(room, slot) - (view->block_born[slot] << HW_COUNT_BITS));
        best = MAX(best, merit * SLOT_CAPACITY + slot);
    }
    return (int)(best & (SLOT_CAPACITY - 1));
}

static int pick(const SchedulerView *view, const void *params, void *state) {
    return hw_choose(view, view->eligible, view->now, params, state, HW_GROUPS);
}

const Policy POLICY_hw = {.name = "hw",
                          .summary = "the H100's arbiter: warps that have not yielded, then the oldest "
                                     "block, then the fewest recent issues",
                          .keys = KEYS,
                          .params_size = sizeof(Params),
                          .state_size = sizeof(HwState),
                          .pick = pick};
