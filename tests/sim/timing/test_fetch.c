// The branch unit, and the caches of instructions and constants.
#include "tests/sim/timing/stopwatch.h"

START_TEST(a_taken_branch_costs_its_latency_and_a_fetch) {
    ck_assert_int_eq(cycles(S(05) "@!PT BRA next\n" S(01) "NOP\nnext:\n"), 5 + 1);
    ck_assert_int_eq(cycles(S(05) "BRA next\n" S(01) "NOP\nnext:\n"), 5 + 7 + 2);
}
END_TEST

START_TEST(the_branch_unit_takes_one_jump_in_each_interval) {
    const char *two = S(05) "BRA one\n" S(01) "NOP\none:\n" S(05) "BRA two\n" S(01) "NOP\ntwo:\n";
    ck_assert_int_eq(cycles(two), 2 * (5 + 7 + 2));
    ck_assert_int_eq(cycles_with("", two, "branch.interval=30"), 30 + 5 + 7 + 2);
}
END_TEST

START_TEST(lanes_pay_to_part_to_change_over_and_to_meet) {
    const char *body =
        S(01) "BSSY B0, after\n" S(05) "@P0 BRA meet\n" S(01) "NOP\nmeet:\n" S(05) "BSYNC B0\nafter:\n";
    const char *none = "ISETP.LT.AND P0, PT, R0, 0, PT", *half = "ISETP.LT.AND P0, PT, R0, 16, PT";
    ck_assert_int_eq(cycles_with(none, body, ""), 1 + 5 + 1 + (5 + 9));
    ck_assert_int_eq(cycles_with(half, body, ""), 1 + (5 + 11 + 2) + 1 + (5 + 13 + 2) + (5 + 17 + 2));
    ck_assert_int_eq(cycles_with(half, body, "branch.meeting_interval=40"),
                     1 + (5 + 11 + 2) + 1 + 40 + (5 + 17 + 2));
}
END_TEST

static int cycles_of_a_loop(int seed) {
    scratch_file("k.sass",
                 "NOP\nloop:\nIADD3 R8, R8, 1, RZ\nISETP.LT.AND P0, PT, R8, 50, PT\n@P0 BRA loop\nEXIT\n");
    Wsim *sim =
        run("[kernel k]\ncode = k.sass\ngrid = 1\nblock = 32\n",
            FORMAT("fetch.phase_noise=yes fetch.phase_period=4 fetch.phase_spread=1000 seed=%d", seed));
    return (int)number_at(json_of(sim), "cycles");
}

START_TEST(some_seeds_delay_the_first_pass_round_a_loop) {
    int in_step = cycles_of_a_loop(1), delayed = 0;
    for (int seed = 2; seed <= 8; seed++) {
        int late = cycles_of_a_loop(seed) - in_step;
        ck_assert(late >= 0 && late <= (seed % 4 ? 0 : 1000));
        delayed += late > 0;
    }
    ck_assert_int_eq(delayed, 2);
}
END_TEST

// Warps 0, 4, 8 and 12 share a scheduler.
START_TEST(a_jump_among_ready_warps_takes_longer) {
    const char *body = FORMAT("%s" S(05) "BRA next\n" S(01) "NOP\nnext:\n", repeated(8, S(01) "NOP\n"));
    ck_assert_int_eq(cycles_with("", body, "fetch.contended=100 fetch.rivals=1"), 8 + 5 + 7 + 2);
    const int *crowded =
        buffer_of(run_body("", body, "fetch.contended=100 fetch.rivals=3 kernel.k.block=512"), "cycles");
    int late = 0;
    for (int warp = 0; warp < 16; warp += 4)
        late += crowded[32 * warp] > 100;
    ck_assert_int_eq(late, 1); // only the first to jump has three rivals
}
END_TEST

START_TEST(a_meeting_at_a_warpsync_costs_more) {
    const char *body = S(05) "@P0 BRA meet\n" S(01) "NOP\nmeet:\n" S(05) "WARPSYNC 0xffffffff\n";
    ck_assert_int_eq(cycles_with("ISETP.LT.AND P0, PT, R0, 16, PT", body, ""),
                     (5 + 11 + 2) + 1 + 2 * (5 + 13 + 20 + 2) + 5); // each side waits, and then both pass
}
END_TEST

// Of straight code that is well over twice the smallest cache, at 8 instructions a line.
static int cycles_of_ten_more_lines(const char *settings) {
    return cycles_with("", repeated(8 * 90, S(01) "NOP\n"), settings) -
           cycles_with("", repeated(8 * 80, S(01) "NOP\n"), settings);
}

START_TEST(code_that_outgrows_its_cache_runs_at_the_pace_of_fetching) {
    ck_assert_int_eq(cycles_of_ten_more_lines(""), 10 * 8);
    ck_assert_int_eq(cycles_of_ten_more_lines("fetch.size=4096"), 10 * (50 + 8));
    ck_assert_int_eq(cycles_of_ten_more_lines("fetch.size=4096 fetch.lines_ahead=4"), 10 * 20);
}
END_TEST

START_TEST(an_indexed_constant_load_takes_a_pass_for_each_address) {
    for (int addresses = 1; addresses <= 8; addresses *= 2)
        ck_assert_int_eq(cycles_with(FORMAT("LOP3.LUT R4, R1, %d, RZ, 0xc0, !PT", 4 * addresses - 1),
                                     SET(0) "LDC R8, c[0x3][R4]\n" WAIT(0), ""),
                         25 + (addresses - 1) * 2 + 1);
}
END_TEST

START_TEST(a_constant_pays_for_each_level_that_it_misses) {
    const char *load = SET(0) "LDC R8, c[0x3][R4]\n" WAIT(0);
    ck_assert_int_eq(cycles_with("IMAD R4, R64, 4, RZ", load, ""), 25 + 1);
    ck_assert_int_eq(cycles_with("IMAD R4, R64, 64, RZ", load, ""), 60 + 25 + 1);
    ck_assert_int_eq(cycles_with("IMAD R4, R64, 256, RZ", load, ""), 500 + 60 + 25 + 1);
}
END_TEST

START_TEST(operands_that_evict_one_another_miss_in_every_pass) {
    const char *body = S(01) "FADD R8, RZ, c[0x0][0x0]\n" S(01) "FADD R9, RZ, c[0x0][0x210]\n";
    ck_assert_int_eq(cycles(body), 2);
    ck_assert_int_eq(cycles_with("", body, "constants.size=64"), 2 * (60 + 1));
}
END_TEST

// Each of two GPCs has four SMs.
static Cycle cycles_with_a_first_operand(int blocks, int crowded_time) {
    scratch_file("k.sass", "FADD R8, RZ, c[0x0][0x210]\nEXIT\n");
    const char *settings =
        FORMAT("gpu.sms=8 gpu.gpcs=2 constants.crowd_interval=10 constants.crowded_time=%d", crowded_time);
    return wsim_cycles(
        run(FORMAT("[kernel k]\ncode = k.sass\ngrid = %d\nblock = 32\nargs = u32:1\n", blocks), settings));
}

START_TEST(an_early_operand_waits_for_the_other_sms_of_its_gpc) {
    ck_assert_int_eq(cycles_with_a_first_operand(8, 1000) - cycles_with_a_first_operand(8, 0), 3 * 10);
    ck_assert_int_eq(cycles_with_a_first_operand(1, 1000), cycles_with_a_first_operand(1, 0));
}
END_TEST

TEST_GROUP(fetch_timing, an_early_operand_waits_for_the_other_sms_of_its_gpc,
           a_jump_among_ready_warps_takes_longer, some_seeds_delay_the_first_pass_round_a_loop,
           a_taken_branch_costs_its_latency_and_a_fetch, the_branch_unit_takes_one_jump_in_each_interval,
           lanes_pay_to_part_to_change_over_and_to_meet, a_meeting_at_a_warpsync_costs_more,
           code_that_outgrows_its_cache_runs_at_the_pace_of_fetching,
           an_indexed_constant_load_takes_a_pass_for_each_address,
           a_constant_pays_for_each_level_that_it_misses, operands_that_evict_one_another_miss_in_every_pass)
