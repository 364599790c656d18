// The MIO queues, the LSU, and the way to L2 and DRAM.
#include "tests/sim/timing/stopwatch.h"

// All lanes in one bank.
#define CONFLICTING "IMAD R4, R1, 32, RZ"

START_TEST(each_bank_conflict_costs_a_cycle) {
    static const int STRIDE_AND_WAYS[][2] = {{0, 1}, {1, 1}, {2, 2}, {3, 1}, {8, 8}, {32, 32}, {33, 1}};
    for (int i = 0; i < COUNT_OF(STRIDE_AND_WAYS); i++) {
        int ways = STRIDE_AND_WAYS[i][1];
        Wsim *sim = run_body(FORMAT("IMAD R4, R1, %d, RZ", STRIDE_AND_WAYS[i][0]),
                             SET(0) "LDS R8, [R4]\n" WAIT(0), "");
        ck_assert_int_eq(*(int *)buffer_of(sim, "cycles"), 30 + ways - 1 + 1);
        ck_assert_int_eq(wsim_result(sim)->total.tally.bank_conflicts, 2 * (ways - 1));
    }
}
END_TEST

START_TEST(a_hit_in_l1_takes_a_cycle_for_each_line) {
    const char *load = SET(0) "LDG.E R8, [R4.64]\n" WAIT(0);
    ck_assert_int_eq(cycles_with("IMAD.WIDE R4, R0, 0x4, R2", load, ""), 40 + 1);
    ck_assert_int_eq(cycles_with("IMAD.WIDE R4, R0, 0x80, R2", load, ""), 40 + 31 + 1);
}
END_TEST

static int cost_of(const char *setting, const char *body) {
    return cycles_with("", body, setting) - cycles(body);
}

START_TEST(a_miss_pays_for_each_level_that_it_passes) {
    const char *in_l1 = SET(0) "LDG.E R8, [R2.64]\n" WAIT(0),
               *in_l2 = SET(0) "LDG.E.STRONG.GPU R8, [R2.64]\n" WAIT(0),
               *in_dram = SET(0) "LDG.E R8, [R6.64]\n" WAIT(0);
    ck_assert_int_eq(cost_of("crossbar.latency=300", in_l1), 0);
    ck_assert_int_eq(cost_of("crossbar.latency=300", in_l2), 100);
    ck_assert_int_eq(cost_of("crossbar.latency=300", in_dram), 100);
    ck_assert_int_eq(cost_of("dram.latency=400", in_l2), 0);
    ck_assert_int_eq(cost_of("dram.latency=400", in_dram), 100);
    ck_assert_int_ge(cycles(in_dram), 40 + 200 + 300);
}
END_TEST

START_TEST(a_queue_reads_one_register_in_each_interval) {
    ck_assert_int_eq(cycles(FOUR(SET(5) "LDS R8, [R1]\n") WAIT(5)), 3 * 2 + 30 + 1);
    ck_assert_int_eq(cycles(READS(0) "STS [R1], R8\n" WAIT(0)), 7 + 2 * 2 + 1);
    ck_assert_int_eq(cycles(FOUR(READS(0) "STS [R1], R8\n") WAIT(0)), 3 * 2 * 2 + 7 + 2 * 2 + 1);
}
END_TEST

// The first starts in cycle 1, and another every 32. The twelfth issues when the two queues hold all before
// it that have not started.
START_TEST(a_warp_runs_ahead_of_the_lsu_by_both_queues) {
    const char *twelve = repeated(12, S(01) "STS [R4], R8\n");
    const char *drain = CONFLICTING "\nLDS R9, [R1]"; // lets the first pass's stores finish
    ck_assert_int_eq(cycles_with(drain, twelve, "queue.mio=2 queue.lsu=3"), 1 + 32 * (11 - 2 - 3) + 1);
    ck_assert_int_eq(cycles_with(drain, twelve, "queue.mio=4 queue.lsu=3"), 1 + 32 * (11 - 4 - 3) + 1);
    ck_assert_int_eq(cycles_with(drain, twelve, "queue.mio=2 queue.lsu=6"), 1 + 32 * (11 - 2 - 6) + 1);
    ck_assert_int_eq(cycles_with(drain, twelve, "queue.mio=12"), 12);
}
END_TEST

START_TEST(a_full_queue_is_blamed_on_what_fills_it) {
    const char *tight = "queue.mio=2 queue.global=2 queue.lsu=1";
    const uint64_t *shared =
        wsim_result(run_body(CONFLICTING, repeated(8, S(01) "STS [R4], R8\n"), tight))->total.tally.stalls;
    ck_assert(shared[STALL_MIO_THROTTLE] && !shared[STALL_LG_THROTTLE]);
    const uint64_t *global =
        wsim_result(run_body("", repeated(8, S(01) "STG.E [R2.64], R8\n"), tight))->total.tally.stalls;
    ck_assert(global[STALL_LG_THROTTLE] && !global[STALL_MIO_THROTTLE]);
}
END_TEST

// The times of four warps, one in each sub-core, in whatever order they are served.
static int sum_over_four_warps(const char *setup, const char *body) {
    const int *times = buffer_of(run_body(setup, body, "kernel.k.block=128"), "cycles");
    return times[0] + times[32] + times[64] + times[96];
}

START_TEST(the_sub_cores_share_the_lsu_and_the_adu) {
    const char *conflicting = "S2R R4, SR_LANEID\nIMAD R4, R4, 128, RZ";
    ck_assert_int_eq(sum_over_four_warps(conflicting, SET(0) "LDS R8, [R4]\n" WAIT(0)),
                     4 * (30 + 31 + 1) + (1 + 2 + 3) * 32);
    ck_assert_int_eq(sum_over_four_warps("", SET(0) "LDC R8, c[0x0][0x0]\n" WAIT(0)),
                     4 * (25 + 1) + (1 + 2 + 3) * 2);
    ck_assert_int_eq(sum_over_four_warps("", SET(0) "MUFU.SIN R8, R9\n" WAIT(0)), 4 * (20 + 1));
}
END_TEST

START_TEST(a_sub_core_takes_data_back_at_its_own_pace) {
    const char *slow = "queue.return_interval=2";
    ck_assert_int_eq(cycles_with(CONFLICTING, SET(0) "LDS R8, [R4]\n" WAIT(0), slow), 30 + 31 * 2 + 1);
    const char *setup = "IMAD R4, R1, 4, RZ", *wide = FOUR(SET(5) "LDS.128 R8, [R4]\n") WAIT(5);
    ck_assert_int_eq(cycles_with(setup, wide, ""), 30 + (4 * 4 - 1) + 1);
    ck_assert_int_eq(cycles_with(setup, wide, slow), 30 + (4 * 4 - 1) * 2 + 1);
}
END_TEST

// Each of them adds 100 cycles when the crossbar does.
static int trips_to_l2(const char *body, const char *settings) {
    const char *drain = "MEMBAR.SC.GPU", *slower = FORMAT("%s crossbar.latency=300", settings);
    return (cycles_with(drain, body, slower) - cycles_with(drain, body, settings)) / 100;
}

START_TEST(the_lsu_stops_when_too_many_requests_are_in_flight) {
    const char *stores = FOUR(READS(0) "STG.E [R2.64], R8\n") WAIT(0); // of two flits each
    ck_assert_int_eq(trips_to_l2(stores, ""), 0);
    ck_assert_int_eq(trips_to_l2(stores, "l1.writes_in_flight=4"), 1);
    ck_assert_int_eq(trips_to_l2(stores, "l1.writes_in_flight=2"), 3);
    const char *loads = FOUR(SET(5) "LDG.E.STRONG.GPU R8, [R2.64]\n") WAIT(5);
    ck_assert_int_eq(trips_to_l2(loads, ""), 1);
    ck_assert_int_eq(trips_to_l2(loads, "l1.reads_in_flight=0.001"), 2); // of 1,792 lines: two at once
}
END_TEST

START_TEST(a_partial_write_takes_later_ones_along) {
    const char *words = FOUR(READS(0) "STG.E [R6.64], R8\n") WAIT(0);
    ck_assert_int_eq(trips_to_l2(words, "l1.writes_in_flight=4 l1.merge_time=0"), 1);
    ck_assert_int_eq(trips_to_l2(words, "l1.writes_in_flight=4 l1.merge_time=50"), 0);
}
END_TEST

START_TEST(a_generic_load_from_shared_memory_passes_global_loads) {
    const char *setup = "MEMBAR.SC.GPU\nMOV R20, 0x400\nMOV R21, 0xfffe";
    const char *body = SET(4) "LDG.E.STRONG.GPU R8, [R2.64]\n" SET(5) "LD.E R9, [R20.64]\n" WAIT(5);
    ck_assert_int_eq(cycles_with(setup, body, ""), 2 * 2 + 40 + 1); // the first reads two registers
}
END_TEST

// With the store, the stopwatch's barrier counts its wavefronts whatever the body is.
static uint64_t count_of(const char *setup, const char *body, const char *settings, Counter counter) {
    setup = FORMAT("STS [RZ], RZ\n%s", setup);
    return wsim_result(run_body(setup, body, settings))->total.counters[counter] -
           wsim_result(run_body(setup, "NOP\n", settings))->total.counters[counter];
}

// The body runs twice.
START_TEST(wavefronts_follow_widths_and_addresses) {
    ck_assert_int_eq(count_of("", "LDG.E.128 R8, [R2.64]\n", "", COUNT_LSU_WAVEFRONTS), 2 * 4);
    ck_assert_int_eq(count_of("", "ATOMG.E.ADD.STRONG.GPU PT, R8, [R2.64], R0\n", "", COUNT_LSU_WAVEFRONTS),
                     2 * 2 * 32);
    ck_assert_int_eq(count_of("", "SHFL.BFLY PT, R8, R0, 0x1, 0x1f\n", "", COUNT_SHARED_WAVEFRONTS), 2);
    ck_assert_int_eq(count_of("", "ATOMS.POPC.INC.32 RZ, [RZ]\n", "", COUNT_SHARED_WAVEFRONTS), 2);
    ck_assert_int_eq(count_of("", "ATOMS.CAS R8, [R1], R8, R9\n", "", COUNT_SHARED_WAVEFRONTS), 2 * 2);
}
END_TEST

START_TEST(stores_in_a_row_go_to_l2_together) {
    const char *stores =
        "STG.E.U8 [R2.64], R0\nSTG.E.U8 [R2.64+0x9], R0\nSTG.E [R2.64+0x4], R0\nNANOSLEEP 0x400\n";
    ck_assert_int_eq(count_of("", stores, "l2.partitions=1 l1.merge_time=0", COUNT_L2_SECTORS), 2 * 3);
    ck_assert_int_eq(count_of("", stores, "l2.partitions=1 l1.merge_time=20", COUNT_L2_SECTORS), 2);
}
END_TEST

START_TEST(a_load_of_a_buffered_sector_follows_the_write_to_l2) {
    const char *body = "STG.E [R6.64], R0\n" SET(0) "LDG.E R8, [R6.64]\n" WAIT(0);
    ck_assert_int_eq(count_of("", body, "l2.partitions=1 l1.merge_time=0", COUNT_L2_SECTORS) * 2,
                     count_of("", body, "l2.partitions=1 l1.merge_time=50", COUNT_L2_SECTORS));
}
END_TEST

START_TEST(a_local_load_sends_off_the_buffered_writes) {
    const char *settings = "l2.partitions=1 l1.merge_time=50 kernel.k.stack=16";
    const char *stores = "@P0 STL [RZ], R0\n%s@P0 STL [RZ], R0\nNANOSLEEP 0x400\n";
    const char *setup = "STL [RZ+0x8], R0\nISETP.EQ.AND P0, PT, R0, RZ, PT";
    ck_assert_int_eq(count_of(setup, FORMAT(stores, ""), settings, COUNT_L2_SECTORS), 2);
    ck_assert_int_eq(count_of(setup, FORMAT(stores, "LDL R8, [RZ+0x8]\n"), settings, COUNT_L2_SECTORS),
                     2 * 2);
}
END_TEST

// The second store is tried again either way.
START_TEST(bytes_of_one_word_go_to_l2_together_unless_stores_have_not_paused) {
    const char *stores = "STG.E.U8 [R2.64], R0\nSTG.E.U8 [R2.64+0x1], R0\nNANOSLEEP 0x400\n";
    for (int is_stream = 0; is_stream <= 1; is_stream++) {
        const char *settings =
            FORMAT("l2.partitions=1 l1.merge_time=20 l1.merge_burst=%d", is_stream ? 0 : 80);
        ck_assert_int_eq(count_of("", stores, settings, COUNT_L2_SECTORS), 2 * (1 + is_stream));
        ck_assert_int_eq(count_of("", stores, settings, COUNT_LSU_WAVEFRONTS), 2 * 3);
    }
}
END_TEST

// The second load hits, but keeps its place behind the first. In a short queue the third must wait for both.
START_TEST(loads_behind_a_miss_fill_the_queue) {
    const char *loads =
        SET(0) "LDG.E R8, [R6.64]\n" SET(0) "LDG.E R9, [R2.64]\n" SET(0) "LDG.E R10, [R6.64+0x80]\n" WAIT(0);
    int miss = cycles(SET(0) "LDG.E R8, [R6.64]\n" WAIT(0));
    ck_assert_int_lt(cycles_with("", loads, "l1.load_queue=3"), 3 * miss / 2);
    ck_assert_int_gt(cycles_with("", loads, "l1.load_queue=2"), 3 * miss / 2);
}
END_TEST

START_TEST(lanes_numbers_barriers_and_commits_count_as_wavefronts) {
    ck_assert_int_eq(count_of("", "S2R R8, SR_TID.Y\n", "", COUNT_SHARED_WAVEFRONTS), 2);
    ck_assert_int_eq(count_of("", "S2R R8, SR_CTAID.Y\n", "", COUNT_SHARED_WAVEFRONTS), 0);
    ck_assert_int_eq(count_of("", "LDGDEPBAR\n", "", COUNT_LSU_WAVEFRONTS), 2);
    ck_assert_int_eq(count_of("", "STS [RZ], R0\nBAR.SYNC 0x0\nBAR.SYNC 0x0\n", "", COUNT_LSU_WAVEFRONTS),
                     2 * (1 + 2));
}
END_TEST

START_TEST(a_load_is_tried_again_until_the_banks_have_turned) {
    const char *body = S(01) "STG.E [R2.64], R0\n" S(01) "LDG.E R8, [R2.64]\n";
    uint64_t early = count_of("", body, "l1.turn_time=10", COUNT_LSU_WAVEFRONTS);
    ck_assert_int_eq(count_of("", body, "l1.turn_time=13", COUNT_LSU_WAVEFRONTS) - early, 2 * 3);
}
END_TEST

START_TEST(l1_holds_only_the_words_that_were_written) {
    ck_assert_int_lt(cycles("STG.E [R6.64], R0\n" SET(0) "LDG.E R8, [R6.64]\n" WAIT(0)), 200);
    ck_assert_int_gt(cycles("STG.E [R6.64], R0\n" SET(0) "LDG.E R8, [R6.64+0x4]\n" WAIT(0)), 500);
}
END_TEST

START_TEST(hints_choose_what_is_kept_and_fetched) {
    ck_assert_int_gt(cycles(SET(0) "LDG.E.NA R8, [R2.64]\n" WAIT(0)), 200);
    ck_assert_int_eq(count_of("", "LDG.E R8, [R2.64]\n", "", COUNT_DRAM_SECTORS_READ), 2);
    ck_assert_int_eq(count_of("", "LDG.E.LTC128B R8, [R2.64]\n", "", COUNT_DRAM_SECTORS_READ), 4);
    ck_assert_int_eq(count_of("", "LDG.E.LTC256B R8, [R2.64]\n", "", COUNT_DRAM_SECTORS_READ), 8);
    ck_assert_int_eq(count_of("", "CCTL.E.PF2 [R2.64]\nCCTL.E.PF2 [RZ]\n", "", COUNT_DRAM_SECTORS_READ), 2);
}
END_TEST

TEST_GROUP(memory_timing, bytes_of_one_word_go_to_l2_together_unless_stores_have_not_paused,
           loads_behind_a_miss_fill_the_queue, lanes_numbers_barriers_and_commits_count_as_wavefronts,
           a_load_is_tried_again_until_the_banks_have_turned, a_local_load_sends_off_the_buffered_writes,
           wavefronts_follow_widths_and_addresses, stores_in_a_row_go_to_l2_together,
           a_load_of_a_buffered_sector_follows_the_write_to_l2, l1_holds_only_the_words_that_were_written,
           hints_choose_what_is_kept_and_fetched, a_partial_write_takes_later_ones_along,
           a_generic_load_from_shared_memory_passes_global_loads, each_bank_conflict_costs_a_cycle,
           a_hit_in_l1_takes_a_cycle_for_each_line, a_miss_pays_for_each_level_that_it_passes,
           a_queue_reads_one_register_in_each_interval, a_warp_runs_ahead_of_the_lsu_by_both_queues,
           a_full_queue_is_blamed_on_what_fills_it, the_sub_cores_share_the_lsu_and_the_adu,
           a_sub_core_takes_data_back_at_its_own_pace, the_lsu_stops_when_too_many_requests_are_in_flight)
