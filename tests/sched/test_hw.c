// The hw policy by hand, and against the choices that an H100 made in validate/issue_order/turns.csv.
#include "sched/policy.h"
#include "tests/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STATE_BYTES = 1024, DELAY = 5, TURNS = 39, WARPS = 8, TRIES = 1000 };

typedef struct {
    const Policy *policy;
    SchedulerView view;
    _Alignas(16) char state[STATE_BYTES];
} Arbiter;

static Arbiter start(const Policy *policy) {
    ck_assert_uint_le(policy->state_size, STATE_BYTES);
    return (Arbiter){.policy = policy, .view = {.now = 100, .last = NO_SLOT, .yielded = ~0U}};
}

static int issue(Arbiter *a, SlotMask eligible) {
    static const int ranking_delay = DELAY;
    a->view.eligible = eligible;
    a->view.last = a->policy->pick(&a->view, &ranking_delay, a->state);
    a->view.now++;
    return a->view.last;
}

static void repeat(Arbiter *a, int slot, int times) {
    while (times--)
        issue(a, 1U << slot);
}

static int would_pick(Arbiter a, SlotMask eligible, int idle_cycles) {
    a.view.now += idle_cycles;
    return issue(&a, eligible);
}

START_TEST(the_lowest_count_wins_and_of_equals_the_highest_slot) {
    Arbiter a = start(&POLICY_hw);
    repeat(&a, 2, 3);
    repeat(&a, 1, 2);
    repeat(&a, 0, 2);
    ck_assert_int_eq(would_pick(a, 0x7, DELAY), 1);
    ck_assert_int_eq(would_pick(a, 0x5, DELAY), 0);
}
END_TEST

START_TEST(an_issue_counts_five_cycles_later) {
    Arbiter a = start(&POLICY_hw);
    repeat(&a, 1, 1);
    ck_assert_int_eq(would_pick(a, 0x3, DELAY - 2), 1);
    ck_assert_int_eq(would_pick(a, 0x3, DELAY - 1), 0);
}
END_TEST

START_TEST(a_full_count_halves_them_all) {
    Arbiter a = start(&POLICY_hw);
    repeat(&a, 0, 2);
    repeat(&a, 1, 3);
    repeat(&a, 2, 15);
    ck_assert_int_eq(would_pick(a, 0x3, DELAY), 0);
    repeat(&a, 2, 1); // 1, 1 and 7
    ck_assert_int_eq(would_pick(a, 0x3, DELAY), 1);
}
END_TEST

START_TEST(not_yielding_outranks_age_and_age_outranks_counts) {
    Arbiter a = start(&POLICY_hw);
    a.view.block_born[1] = a.view.block_born[2] = 1;
    repeat(&a, 0, 9);
    ck_assert_int_eq(would_pick(a, 0x7, DELAY), 0);
    a.view.yielded = 0x5;
    ck_assert_int_eq(would_pick(a, 0x7, DELAY), 1);
    repeat(&a, 1, 1);
    a.view.yielded = 0;
    ck_assert_int_eq(would_pick(a, 0x7, DELAY), 1); // it keeps the scheduler
}
END_TEST

typedef struct {
    int warps, length[TURNS], stall[TURNS], block[SLOT_LIMIT], stamps[SLOT_LIMIT][TURNS + 1];
    bool yields[TURNS];
} Trace;

typedef struct {
    int right, choices;
} Score;

static int next_slot(const Trace *t, const int *turn) {
    int first = 0;
    for (int slot = 1; slot < t->warps; slot++)
        first = t->stamps[slot][turn[slot]] < t->stamps[first][turn[first]] ? slot : first;
    return first;
}

// Asks the policy at each of the GPU's choices, and then makes it follow the GPU. The first rounds pass
// unscored, as warps are still leaving the barrier.
static Score replay(const Policy *policy, const Trace *t, const int *counts) {
    Arbiter a = start(policy);
    int turn[SLOT_LIMIT] = {0}, ready_at[SLOT_LIMIT] = {0};
    for (int slot = 0; slot < t->warps; slot++) {
        repeat(&a, slot, counts[slot]);
        a.view.block_born[slot] = t->block[slot] != t->block[0];
        a.view.born[slot] = (uint64_t)slot;
    }
    Score score = {0};
    Cycle zero = a.view.now + DELAY;
    for (int turns = 0, slot; turn[slot = next_slot(t, turn)] < TURNS; turns++) {
        int k = turn[slot]++, now = t->stamps[slot][k], started = 0;
        SlotMask eligible = 0;
        for (int other = 0; other < t->warps; other++) {
            started += ready_at[other] > 0;
            eligible |= (SlotMask)(ready_at[other] <= now) << other;
        }
        a.view.now = zero + now;
        if (started == t->warps && turns >= 6 * t->warps && count_bits(eligible) > 1) {
            score.choices++;
            score.right += would_pick(a, eligible, 0) == slot;
        }
        repeat(&a, slot, t->length[k]);
        a.view.yielded = (a.view.yielded & ~(1U << slot)) | (SlotMask)t->yields[k] << slot;
        ready_at[slot] = now + t->length[k] - 1 + MAX(t->stall[k], 2);
    }
    return score;
}

// The counts with which a trace starts cannot be read, so they are searched for.
static void add_best(Score *sum, const Policy *policy, const Trace *t) {
    int counts[SLOT_LIMIT] = {0};
    Score best = replay(policy, t, counts);
    for (uint64_t i = 0; policy->state_size && i < TRIES && best.right < best.choices; i++) {
        int tried[SLOT_LIMIT];
        for (int slot = 0; slot < t->warps; slot++)
            tried[slot] = (int)(splitmix64(i) >> 4 * slot & 15);
        Score score = replay(policy, t, tried);
        best = score.right > best.right ? score : best;
    }
    sum->right += best.right;
    sum->choices += best.choices;
}

static double agreement(const Policy *policy) {
    FILE *file = fopen("validate/issue_order/turns.csv", "r");
    ck_assert_ptr_nonnull(file);
    Score sum = {0};
    Trace t = {0};
    char line[1024];
    ck_assert_ptr_nonnull(fgets(line, sizeof line, file));
    while (fgets(line, sizeof line, file)) {
        char *at = strchr(line, ',') + 1;
        if (*at == ',') {
            if (t.warps)
                add_best(&sum, policy, &t);
            t.warps = 0;
            at += 2;
            for (int k = 0; k < TURNS; k++) {
                t.length[k] = (int)strtol(at, &at, 10);
                t.stall[k] = (int)strtol(at + 1, &at, 10);
                at += t.yields[k] = *at == 'Y';
            }
            continue;
        }
        int block = (int)strtol(at, &at, 10), slot = (int)strtol(at + 1, &at, 10);
        ck_assert_int_lt(slot, WARPS);
        t.block[slot] = block;
        t.warps++;
        for (int k = 0; k <= TURNS; k++)
            t.stamps[slot][k] = (int)strtol(at + 1, &at, 10);
    }
    fclose(file);
    add_best(&sum, policy, &t);
    ck_assert_int_gt(sum.choices, 9000);
    return (double)sum.right / sum.choices;
}

START_TEST(it_makes_the_choices_of_the_h100) {
    ck_assert_double_gt(agreement(&POLICY_hw), 0.98);
    ck_assert_double_lt(agreement(&POLICY_gto), 0.5);
    ck_assert_double_lt(agreement(&POLICY_lrr), 0.5);
}
END_TEST

TEST_GROUP(hw_policy, the_lowest_count_wins_and_of_equals_the_highest_slot, an_issue_counts_five_cycles_later,
           a_full_count_halves_them_all, not_yielding_outranks_age_and_age_outranks_counts,
           it_makes_the_choices_of_the_h100)
