// What holds for every program and config, tried on seeded random ones. A failure names its seed.
#include "tests/random/random.h"
#include "tests/support/simulate.h"

enum { SEEDS = 24, CHANGED_KEYS = 12, LONGEST_TIMELINE = 30000 };
#define SMALL_CHIP "gpu.sms=3 gpu.gpcs=2 l2.size=1MiB launch.overhead=10 "

typedef struct {
    Dice dice;
    const char *workload;
} Trial;

static Trial make_trial(int seed) {
    Trial trial = {.dice = {.arena = &test_arena, .seed = (uint64_t)seed << 32}};
    const char *code = scratch_file("k.sass", random_program(&trial.dice, PROGRAM_ORDERLY));
    int block = 1 + throw_below(&trial.dice, RANDOM_BLOCK_LIMIT);
    trial.workload = FORMAT(RANDOM_WORKLOAD, code,
                            1 + throw_below(&trial.dice, RANDOM_THREAD_LIMIT / RANDOM_BLOCK_LIMIT), block);
    return trial;
}

// Another policy, seed, shape of the SMs and timing.
static const char *random_chip(Trial *trial) {
    Dice *dice = &trial->dice;
    int policies = 0;
    while (POLICIES[policies])
        policies++;
    Wsim *usual = load(trial->workload, SMALL_CHIP), *changed;
    const char *settings;
    WsimStatus status;
    do {
        settings = FORMAT(SMALL_CHIP "policy=%s seed=%d sm.subcores=%d sm.blocks=%d",
                          POLICIES[throw_below(dice, policies)]->name, throw_below(dice, 8),
                          1 + throw_below(dice, SUBCORE_LIMIT), 1 + throw_below(dice, 3));
        for (int i = 0; i < CHANGED_KEYS; i++)
            settings = FORMAT("%s %s", settings, random_setting(dice, wsim_result(usual)->config));
        status = try_load(trial->workload, settings, &changed);
    } while (status != WSIM_OK);
    return settings;
}

START_TEST(every_resident_cycle_has_one_state) {
    for (int seed = 0; seed < SEEDS; seed++) {
        Trial trial = make_trial(seed);
        const Figures *total = &wsim_result(run(trial.workload, random_chip(&trial)))->total;
        ck_assert_msg(tally_warp_cycles(&total->tally) == total->counters[COUNT_RESIDENT_CYCLES], "seed %d",
                      seed);
    }
}
END_TEST

START_TEST(counts_and_outputs_depend_on_neither_policy_nor_latency) {
    for (int seed = SEEDS; seed < 2 * SEEDS; seed++) {
        Trial trial = make_trial(seed);
        Wsim *usual = run(trial.workload, SMALL_CHIP), *other = run(trial.workload, random_chip(&trial));
        ck_assert_msg(wsim_cycles(usual) != wsim_cycles(other), "seed %d changes no timing", seed);
        ck_assert_msg(wsim_warp_instructions(usual) == wsim_warp_instructions(other), "seed %d", seed);
        assert_same_buffer(usual, other, "out", FORMAT("seed %d", seed));
        assert_same_buffer(usual, other, "sums", FORMAT("seed %d", seed));
    }
}
END_TEST

START_TEST(nothing_depends_on_the_threads_or_the_engine) {
    for (int seed = 2 * SEEDS; seed < 3 * SEEDS; seed++) {
        Trial trial = make_trial(seed);
        const char *chip = random_chip(&trial);
        Wsim *alone = run(trial.workload, chip);
        Wsim *other =
            run(trial.workload, FORMAT("%s threads=%d engine.team_threshold=1 %s", chip, 2 + seed % 2,
                                       PICK(&trial.dice, "", "engine.mode=plain", "engine.build=portable")));
        assert_same_result(alone, other, FORMAT("seed %d", seed));
    }
}
END_TEST

// The timeline comes from the plain mode, whose result must be the fast one's.
START_TEST(no_scheduler_issues_twice_in_a_cycle) {
    for (int seed = 3 * SEEDS; seed < 4 * SEEDS; seed++) {
        Trial trial = make_trial(seed);
        const char *chip = random_chip(&trial);
        Wsim *sim = load(trial.workload, chip);
        wsim_observe(sim, &(Observation){.sm = FIRST_BUSY_SM, .length = LONGEST_TIMELINE});
        ck_assert_int_eq(wsim_run(sim), WSIM_OK);
        uint8_t *issues = NEW(&test_arena, uint8_t, LONGEST_TIMELINE * SUBCORE_LIMIT), most = 0;
        EACH(span, wsim_result(sim)->timeline.spans)
            for (Cycle now = span->from; span->stall == STALL_SELECTED && now < span->to; now++)
                most |= ++issues[now * SUBCORE_LIMIT + span->scheduler];
        ck_assert_msg(most == 1, "seed %d", seed);
        assert_same_result(sim, run(trial.workload, chip), FORMAT("seed %d", seed));
    }
}
END_TEST

TEST_GROUP(properties, every_resident_cycle_has_one_state,
           counts_and_outputs_depend_on_neither_policy_nor_latency,
           nothing_depends_on_the_threads_or_the_engine, no_scheduler_issues_twice_in_a_cycle)
