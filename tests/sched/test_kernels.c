// Policies in the whole machine: each finishes kernels whose warps wait for one another, and does what it is
// for.
#include "tests/support/simulate.h"

#define RELAY "tests/sched/cases/relay.wl"
#define NARROW "gpu.sms=1 swl.warps=1 twolevel.active=1 engine.cycle_limit=1e6 "

START_TEST(spinning_warps_barriers_and_exits_in_a_full_sm) {
    for (const Policy *const *policy = POLICIES; *policy; policy++)
        for (int first = 0; first < 32; first += 31) {
            Wsim *sim = run(
                RELAY, FORMAT(NARROW "starvation.patience=2000 starvation.turn=100 vars.first=%d policy=%s",
                              first, (*policy)->name));
            ck_assert_int_eq(wsim_result(sim)->workload->launches.items->occupancy.blocks, 2);
            ck_assert_uint_eq(*(uint32_t *)buffer_of(sim, "total"), 3 * 512 * 32);
        }
}
END_TEST

START_TEST(it_is_the_guard_that_ends_a_spin) {
    const char *settings = NARROW "engine.cycle_limit=2e5 starvation.patience=2e9 policy=";
    assert_contains(failure(RELAY, FORMAT("%sswl", settings)), "has not ended");
    assert_contains(failure(RELAY, FORMAT("%stwolevel", settings)), "has not ended");
}
END_TEST

START_TEST(barriers_in_a_full_sm_need_no_guard) {
    for (const Policy *const *policy = POLICIES; *policy; policy++) {
        Wsim *sim = run("tests/sim/cases/reduce.wl",
                        FORMAT(NARROW "starvation.patience=2e9 policy=%s", (*policy)->name));
        ck_assert_int_eq(wsim_result(sim)->workload->launches.items->occupancy.blocks, 16);
        ck_assert_uint_eq(*(uint32_t *)buffer_of(sim, "total"), 5120 * 5119 / 2);
    }
}
END_TEST

static double hit_rate(const char *settings) {
    const uint64_t *counters = wsim_result(run("tests/sched/cases/thrash.wl", settings))->total.counters;
    return (double)counters[COUNT_L1_SECTOR_HITS] / (double)counters[COUNT_L1_SECTORS];
}

START_TEST(throttling_saves_a_thrashing_l1) {
    double thrashing = hit_rate("gpu.sms=1 policy=gto");
    ck_assert_double_lt(thrashing, 0.5);
    ck_assert_double_gt(hit_rate("gpu.sms=1 policy=swl"), 0.9);
    ck_assert_double_gt(hit_rate("gpu.sms=1 policy=ccws"), 0.8);
    ck_assert_double_gt(hit_rate("gpu.sms=1 policy=daws"), 0.8);
    ck_assert_double_eq(hit_rate("gpu.sms=1 policy=ccws ccws.throttle=0"), thrashing);
}
END_TEST

static uint32_t first_warps_steps(const char *policy, int seed) {
    size_t count;
    return wsim_progress(run("[mix]\ncycles = 20000\nwarps = fast_independent_alu * 16\n",
                             FORMAT("policy=%s seed=%d fetch.phase_spread=0", policy, seed)),
                         &count)[0];
}

START_TEST(the_runs_seed_reaches_the_random_policy) {
    bool differs = false;
    for (int seed = 2; seed < 8; seed++) {
        differs |= first_warps_steps("random", seed) != first_warps_steps("random", 1);
        ck_assert_uint_eq(first_warps_steps("lrr", seed), first_warps_steps("lrr", 1));
    }
    ck_assert(differs);
}
END_TEST

TEST_GROUP(policy_kernels, spinning_warps_barriers_and_exits_in_a_full_sm, it_is_the_guard_that_ends_a_spin,
           barriers_in_a_full_sm_need_no_guard, throttling_saves_a_thrashing_l1,
           the_runs_seed_reaches_the_random_policy)
