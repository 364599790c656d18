// The H100's own arbiter; docs/arbiter.md has the evidence. Its common path is here, for an SM to inline.
//
// A warp keeps the scheduler while it can issue and has not yielded. Otherwise the turn goes, in this order,
// to a warp that has not yielded, of the oldest block, with the lowest count of recent issues, in the highest
// slot.
#ifndef SCHED_WARP_HW_H
#define SCHED_WARP_HW_H

#include "sched/policy.h"

enum { HW_COUNT_BITS = 4, HW_FULL_COUNT = (1 << HW_COUNT_BITS) - 1, HW_HISTORY = 16 };

// A count of four bits for each of SLOT_LIMIT slots.
typedef uint64_t HwCounts;
enum { HW_GROUPS = SLOT_CAPACITY / SLOT_LIMIT };

typedef struct {
    HwCounts counts;
    HwCounts after[HW_HISTORY]; // so many issues, modulo HW_HISTORY
} HwGroup;

typedef struct {
    Cycle last_issue;
    uint64_t recent; // bit k: there was an issue k cycles before the last
    uint64_t issues;
    HwGroup groups[HW_GROUPS];
} HwState;

// The first of two or more rivals.
int hw_rank(SlotMask rivals, const SchedulerView *view, const void *params, const HwState *s);

static inline unsigned hw_count_of(HwCounts counts, int slot) {
    return counts >> (unsigned)slot % SLOT_LIMIT * HW_COUNT_BITS & HW_FULL_COUNT;
}

// An issue that finds its count full halves them all instead.
static inline void hw_count_issue(HwState *s, int slot, int groups) {
    HwGroup *own = &s->groups[groups > 1 ? slot / SLOT_LIMIT : 0];
    bool is_full = hw_count_of(own->counts, slot) == HW_FULL_COUNT;
    own->counts += (HwCounts)!is_full << (unsigned)slot % SLOT_LIMIT * HW_COUNT_BITS;
    s->issues++;
    for (HwGroup *group = s->groups; group < s->groups + groups; group++)
        group->after[s->issues % HW_HISTORY] = group->counts =
            is_full ? group->counts >> 1 & 0x7777777777777777 : group->counts;
}

// `eligible` and `now` stand for the view's. The slots lie in the first `groups` groups.
static inline int hw_choose(const SchedulerView *view, SlotMask eligible, Cycle now, const void *params,
                            HwState *s, int groups) {
    s->recent <<= MIN((uint64_t)(now - s->last_issue), HW_HISTORY);
    s->last_issue = now;
    SlotMask eager = eligible & ~view->yielded, rivals = eager ? eager : eligible;
    SlotMask keeper = eager & (SlotMask)(view->last != NO_SLOT) << (view->last & 63);
    rivals = keeper ? keeper : rivals;
    int slot = rivals & (rivals - 1) ? hw_rank(rivals, view, params, s) : lowest_bit(rivals);
    s->recent |= 1;
    hw_count_issue(s, slot, groups);
    return slot;
}

#endif
