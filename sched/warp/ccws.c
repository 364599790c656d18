// Cache-conscious warp scheduling, after Rogers, O'Connor and Aamodt (MICRO 2012).
//
// Each warp remembers the lines that it has lost from L1. Missing one of them shows that it would have hit
// with fewer rivals, and raises its score. The scores are stacked, highest first, and the warps that are
// pushed over a cutoff may not load. Each scheduler stacks its own warps.
#include "sched/policy.h"

enum { VICTIM_LIMIT = 256 };

typedef struct {
    struct {
        int victim_tags, base_score;
        double throttle;
    } ccws;
} Params;

typedef struct {
    Cycle raised_until; // a score falls by one a cycle, and is back at the base then
    uint64_t issued, victim_hits;
    int next_victim;
    uint32_t victims[VICTIM_LIMIT]; // a ring; each is a line plus one, or 0
} Locality;

typedef struct {
    uint64_t issued, victim_hits; // of the resident warps
    Locality warps[SLOT_CAPACITY];
} State;

static const Key KEYS[] = {
    INTEGER_KEY(Params, ccws, victim_tags, 1, VICTIM_LIMIT, "lines", "that a warp remembers having lost"),
    INTEGER_KEY(Params, ccws, base_score, 1, 100000, "points", "of each warp; their sum is the cutoff"),
    REAL_KEY(Params, ccws, throttle, 0, 1000, "times",
             "the cutoff times victim hits per instruction: the score after such a hit"),
    {0},
};

static int64_t cutoff(const SchedulerView *view, const Params *p) {
    return (int64_t)p->ccws.base_score * count_bits(view->resident);
}

static SlotMask may_not_load(const SchedulerView *view, const Params *p, const State *s) {
    SlotMask raised = 0, left = view->resident;
    EACH_BIT(slot, left)
        raised |= (SlotMask)(s->warps[slot].raised_until > view->now) << slot;
    if (!raised)
        return 0;
    for (int64_t room = cutoff(view, p); room > 0 && left;) {
        int top = oldest_of(view, raised ? raised : left);
        EACH_BIT(slot, raised)
            if (s->warps[slot].raised_until > s->warps[top].raised_until)
                top = slot;
        room -= p->ccws.base_score + MAX(s->warps[top].raised_until - view->now, 0);
        left &= ~(1U << top);
        raised &= left;
    }
    return left;
}

static int pick(const SchedulerView *view, const void *params, void *state) {
    SlotMask rivals = view->eligible;
    EACH_BIT(slot, rivals & may_not_load(view, params, state))
        if (view->status(view, slot).loads)
            rivals &= ~slot_bit(slot);
    return greedy_then_oldest(view, rivals);
}

static bool take_victim(Locality *warp, const Params *p, uint32_t line) {
    for (int i = 0; i < p->ccws.victim_tags; i++)
        if (warp->victims[i] == line + 1) {
            warp->victims[i] = 0;
            return true;
        }
    return false;
}

static void notify(const SchedulerView *view, const WarpEvent *event, const void *params, void *state) {
    const Params *p = params;
    State *s = state;
    Locality *warp = &s->warps[event->slot];
    if (event->kind == WARP_ISSUED) {
        s->issued++;
        warp->issued++;
    } else if (event->kind == WARP_LAUNCHED || event->kind == WARP_RETIRED) {
        s->issued -= warp->issued;
        s->victim_hits -= warp->victim_hits;
        *warp = (Locality){0};
    } else if (event->kind == WARP_LOST_LINE) {
        warp->victims[warp->next_victim] = event->line + 1;
        warp->next_victim = (warp->next_victim + 1) % p->ccws.victim_tags;
    } else if (event->kind == WARP_MISSED_LINE && take_victim(warp, p, event->line)) {
        s->victim_hits++;
        warp->victim_hits++;
        double score =
            p->ccws.throttle * (double)cutoff(view, p) * (double)s->victim_hits / (double)MAX(s->issued, 1);
        warp->raised_until =
            score > p->ccws.base_score ? event->cycle + (Cycle)score - p->ccws.base_score : 0;
    }
}

const Policy POLICY_ccws = {.name = "ccws",
                            .summary =
                                "cache-conscious: gto, but warps that lose L1 lines keep others from loading",
                            .keys = KEYS,
                            .params_size = sizeof(Params),
                            .state_size = sizeof(State),
                            .pick = pick,
                            .notify = notify};
