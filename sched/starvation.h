// Keeps any policy from hanging a kernel. Warps that spin may wait for one that the policy holds back, or
// that they always outrank; so a warp that has been passed over for long goes first for a while.
#ifndef SCHED_STARVATION_H
#define SCHED_STARVATION_H

#include "sched/policy.h"

typedef struct {
    struct {
        int patience, turn;
    } starvation;
} StarvationParams;

// Of one scheduler. All zero at first.
typedef struct {
    SlotMask passed; // have been eligible since they last issued
    Cycle passed_since[SLOT_CAPACITY], first_until[SLOT_CAPACITY];
} Starvation;

extern const Key STARVATION_KEYS[];

// Comes before each choice. Returns the warp that must issue, or NO_SLOT to leave that to the policy.
int starvation_pick(Starvation *s, const SchedulerView *view, const StarvationParams *params);

static inline void starvation_note_issue(Starvation *s, int slot) {
    s->passed &= ~slot_bit(slot);
}

// The slot's next warp must not inherit a turn.
static inline void starvation_note_retirement(Starvation *s, int slot) {
    s->first_until[slot] = 0;
}

#endif
