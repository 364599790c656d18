// What a running kernel counts, and how it fails.
#include "tests/support/simulate.h"

#define BUFFER "[buffer b]\ntype = u32\ncount = 32\n"
#define KERNEL "[kernel k]\ncode = k.sass\ngrid = 1\nblock = 64\n"

// Unless it fills its lines, the first store waits in the write buffer for the second.
START_TEST(a_wide_local_store_writes_one_word_a_lane_in_each_line) {
    scratch_file("k.sass", "STL.64 [RZ], R2\nSTL.64 [RZ], R2\nEXIT\n");
    const char *settings = "l2.partitions=1 kernel.k.stack=16 kernel.k.block=";
    ck_assert_uint_eq(wsim_result(run(KERNEL, FORMAT("%s7", settings)))->total.counters[COUNT_L2_SECTORS], 2);
    ck_assert_uint_eq(wsim_result(run(KERNEL, FORMAT("%s32", settings)))->total.counters[COUNT_L2_SECTORS],
                      16);
}
END_TEST

// Of the first branch's two executions one splits, and the exit splits a warp without being a branch.
START_TEST(splits_and_branch_efficiency_are_counted) {
    scratch_file("k.sass", "S2R R0, SR_TID.X\nISETP.GE.AND P0, PT, R0, 0x3f, PT\n@P0 EXIT\n"
                           "ISETP.LT.AND P0, PT, R0, 0x8, PT\n@P0 BRA end\nEXIT\nend: EXIT\n");
    json_t *root = json_of(run(KERNEL, ""));
    ck_assert_double_eq(number_at(root, "warp_splits"), 2);
    ck_assert_double_eq(number_at(root, "instructions/6/active_lanes"), 8);
    ck_assert_double_eq_tol(number_at(root, "metrics/smsp__sass_average_branch_targets_threads_uniform.pct"),
                            50, 1e-9);
}
END_TEST

START_TEST(a_failure_names_the_warp_and_the_instruction) {
    static const char *const CASES[][3] = {
        {"S2R R0, SR_TID.X\nLDC.64 R2, c[0x0][0x210]\nIMAD.WIDE R2, R0, 0x4, R2\nSTG.E [R2.64], R0\nEXIT\n",
         "k.sass:4: warp 1 of block 0", "'b'"},
        {"S2R R0, SR_TID.X\nSHF.R.U32.HI R0, RZ, 0x5, R0\nBAR.SYNC R0\nEXIT\n", "deadlock in 'k'",
         "BAR.SYNC R0: waiting at barrier 1, which 1 of 2 warps have reached"},
        {"NOP\nspin: BRA spin\n", "has not ended after 5000 cycles", "k.sass:2: warp 0"},
        {"NOP\n", "k.sass:1: warp 0", "is an EXIT missing?"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        scratch_file("k.sass", CASES[i][0]);
        const char *message = failure(BUFFER KERNEL "args = b\n", "engine.cycle_limit=5000");
        assert_contains(message, CASES[i][1]);
        assert_contains(message, CASES[i][2]);
    }
}
END_TEST

TEST_GROUP(execution, a_wide_local_store_writes_one_word_a_lane_in_each_line,
           splits_and_branch_efficiency_are_counted, a_failure_names_the_warp_and_the_instruction)
