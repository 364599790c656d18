// Fitting and scoring energy, on records that the simulator makes of a board whose costs are known.
#include "tests/support/simulate.h"
#include "validate/calibrate/nonnegative.h"

#include <sys/stat.h>

#define SMALL "gpu.sms=2 l2.size=1MiB"
#define SMALL_OPTIONS " --set gpu.sms=2 --set l2.size=1MiB"
#define CALIBRATE "\"$WSIM\" calibrate board --output new.ini" SMALL_OPTIONS
#define COSTS                                                                                       \
    "energy.idle=90 energy.active_sm=20 energy.block=0 energy.change=0 energy.imad=5 energy.xu=10 " \
    "energy.shared=600 "                                                                            \
    "energy.issue=9000 energy.register=40 energy.alu=300 energy.fp32=200"

// A plain fit gives x = (2, -1). With the second held at zero, the first is the mean of 2 and 1.
START_TEST(an_unknown_that_would_be_negative_is_zero) {
    double rows[] = {1, 0, 1, 1, 0, 1}, x[2];
    gsl_matrix_view a = gsl_matrix_view_array(rows, 3, 2);
    solve_nonnegative(&test_arena, &a.matrix, (double[]){2, 1, -1}, x);
    ck_assert_double_eq_tol(x[0], 1.5, 1e-12);
    ck_assert_double_eq(x[1], 0);
    solve_nonnegative(&test_arena, &a.matrix, (double[]){2, 5, 3}, x);
    ck_assert_double_eq_tol(x[0], 2, 1e-12);
    ck_assert_double_eq_tol(x[1], 3, 1e-12);
}
END_TEST

// The third column is the nearest to b and is freed first, but the other two do better without it.
START_TEST(a_freed_unknown_is_bound_again) {
    double rows[] = {1, 0, 1, 0, 1, 1, 0, 0, 0.5}, x[3];
    gsl_matrix_view a = gsl_matrix_view_array(rows, 3, 3);
    solve_nonnegative(&test_arena, &a.matrix, (double[]){1, 1, -0.1}, x);
    ck_assert_double_eq_tol(x[0], 1, 1e-12);
    ck_assert_double_eq_tol(x[1], 1, 1e-12);
    ck_assert_double_eq(x[2], 0);
}
END_TEST

// The board rests between launches for as long as each takes, if `has_gaps`.
static void record(const char *kernel, int blocks, const char *args, bool has_gaps) {
    const char *name = FORMAT("board/%s_%d_%zu", kernel, blocks, strlen(args));
    mkdir(scratch_path("board"), S_IRWXU);
    const char *workload = scratch_file(
        FORMAT("%s.wl", name), FORMAT("[buffer data]\ntype = u32\ncount = 64\n[kernel %s]\ncode = %s\ngrid = "
                                      "%d\nblock = 128\nargs = data, %s\n",
                                      kernel, whole_path("validate/energy/energy.sass"), blocks, args));
    json_t *result = json_of(run(workload, FORMAT(SMALL " " COSTS " kernel.%s.warmup=1", kernel)));
    double stretch = has_gaps ? 2 : 1;
    scratch_file(FORMAT("%s.hw.json", name), FORMAT("{\"power\": {\"watts\": %.17g, \"idle_watts\": 90, "
                                                    "\"limit_watts\": 500, \"microseconds\": %.17g}}",
                                                    90 + (number_at(result, "energy/watts") - 90) / stretch,
                                                    stretch * number_at(result, "microseconds")));
}

static void record_all(bool has_gaps) {
    record("asleep", 1, "u32:2", has_gaps);
    record("asleep", 2, "u32:2", has_gaps);
    record("alu", 2, "u32:20, u32:1", has_gaps);
    record("alu", 2, "u32:20, u32:32", has_gaps);
    record("fp32", 2, "u32:20, u32:32", has_gaps);
    record("fp32", 1, "u32:20, u32:8", has_gaps);
    record("fp32_registers", 2, "u32:20, u32:32", has_gaps);
}

START_TEST(calibration_recovers_known_costs) {
    record_all(true);
    scratch_file("board/hot.hw.json",
                 "{\"workload\": \"asleep_1_5.wl\", \"power\": {\"watts\": 499, \"idle_watts\": 90, "
                 "\"limit_watts\": 500, \"microseconds\": 5}}");
    const char *report = output_of(CALIBRATE " --set energy.block=0 --set energy.change=0 --set "
                                             "energy.imad=5 --set energy.xu=10 --set energy.shared=600");
    const EnergyParams *energy = &config_with(FORMAT("config=%s", scratch_path("new.ini")))->energy;
    static const double KNOWN[] = {[COST_IDLE] = 90,     [COST_ACTIVE_SM] = 20, [COST_ISSUE] = 9000,
                                   [COST_REGISTER] = 40, [COST_ALU] = 300,      [COST_FP32] = 200};
    for (int cost = 0; cost < COUNT_OF(KNOWN); cost++)
        ck_assert_double_eq_tol(energy->costs[cost], KNOWN[cost], 1e-3 * MAX(KNOWN[cost], 1));
    ck_assert_double_eq(energy->limit, 500);
    assert_contains(report, "left out, as the board was at its limit");
    // No record has used DRAM, so its costs are still assumed.
    assert_contains(report, "no record");
    ck_assert_int_eq(energy->basis, ENERGY_ASSUMED);
}
END_TEST

START_TEST(too_few_or_broken_records_are_refused) {
    record("alu", 2, "u32:20, u32:32", false);
    assert_fails(CALIBRATE, 2, "too few");
    assert_fails("\"$WSIM\" validate board --config h200.ini", 2, "the config has no energy");
    scratch_file("board/alu_2_14.hw.json", "{\"power\": {\"watts\": 200}}");
    assert_fails(CALIBRATE, 2, "'power' must be an object of");
}
END_TEST

static json_t *scores(const char *options) {
    return json_parsed(output_of(FORMAT(
        "\"$WSIM\" validate board --no-plots --json - $(printf -- '--set %%s ' " SMALL " " COSTS ") %s",
        options)));
}

START_TEST(a_board_is_not_expected_to_pass_its_limit) {
    record("alu", 2, "u32:20, u32:32", false);
    ck_assert_double_eq(number_at(scores("--set energy.idle=900"), "groups/0/cases/0/simulated"), 500);
}
END_TEST

START_TEST(validation_scores_the_board_and_the_part_above_idle) {
    record("alu", 2, "u32:20, u32:32", false);
    ck_assert_double_lt(number_at(scores(""), "groups/0/mean_error"), 1e-9);
    json_t *doubled = scores("--set energy.idle=180");
    ck_assert_double_eq_tol(number_at(doubled, "groups/0/mean_error"),
                            90 / number_at(doubled, "groups/0/cases/0/measured"), 1e-9);
    ck_assert_double_lt(number_at(doubled, "groups/0/above_idle_error"), 1e-9);
    record("alu", 2, "u32:20, u32:32", true);
    ck_assert_double_eq_tol(number_at(scores(""), "groups/0/above_idle_error"), 1, 1e-9);
}
END_TEST

TEST_GROUP(power, a_board_is_not_expected_to_pass_its_limit, an_unknown_that_would_be_negative_is_zero,
           a_freed_unknown_is_bound_again, calibration_recovers_known_costs,
           too_few_or_broken_records_are_refused, validation_scores_the_board_and_the_part_above_idle)
