// WGMMA, mbarriers, TMA, clusters, fences and the clock that tensor work lowers.
#include "tests/sim/timing/hopper.h"

#include <stdlib.h>

static int product_cycles(const char *body, const char *settings) {
    return cycles_with(DESCRIBE, body, FORMAT(WARPGROUP "%s", settings));
}

START_TEST(a_product_takes_the_slower_of_its_arithmetic_and_its_reads) {
    int narrow = product_cycles(LAST_PRODUCT(8) AWAIT_GROUPS(0), "");
    ck_assert_int_eq(product_cycles(LAST_PRODUCT(128) AWAIT_GROUPS(0), ""), narrow + 120);
    ck_assert_int_eq(product_cycles(FOUR(PRODUCT(64)) LAST_PRODUCT(8) AWAIT_GROUPS(0), ""), narrow + 4 * 64);
    // 64 rows of A and 8 columns of B, with 32 bytes each, are 18 cycles of the banks.
    ck_assert_int_eq(product_cycles(FOUR(PRODUCT(8)) LAST_PRODUCT(8) AWAIT_GROUPS(0), ""), narrow + 4 * 18);
    ck_assert_int_eq(product_cycles(LAST_PRODUCT(8) AWAIT_GROUPS(0), "wgmma.latency=140"), narrow + 100);
}
END_TEST

START_TEST(a_wait_leaves_the_later_groups) {
    ck_assert_int_eq(product_cycles(LAST_PRODUCT(64) LAST_PRODUCT(128) AWAIT_GROUPS(0), "") - 128,
                     product_cycles(LAST_PRODUCT(64) LAST_PRODUCT(128) AWAIT_GROUPS(1), ""));
}
END_TEST

// Every word of shared memory holds two ones.
START_TEST(a_product_of_ones_gives_its_depth) {
    const char *ones = DESCRIBE "MOV R8, 0x3c003c00\nSTS [R1], R8\nSTS [R1+0x200], R8\nSTS [R1+0x400], "
                                "R8\nSTS [R1+0x600], R8\nBAR.SYNC 0x2\n"
                                "HGMMA.64x8x16.F32 R72, gdesc[UR4], R72, gsb0\nWARPGROUP.DEPBAR.LE gsb0, "
                                "0x0\nIMAD.WIDE R4, R0, 0x4, R2\nSTG.E [R4.64], R75";
    const float *sums = buffer_of(run_body(ones, "", WARPGROUP), "data");
    for (int thread = 0; thread < 128; thread++)
        ck_assert_float_eq(sums[thread], 2 * 16); // in two passes
}
END_TEST

START_TEST(a_warp_sleeps_until_its_tile_has_landed) {
    const char *body = EXPECT_TILE LOAD_TILE AWAIT_TILE;
    int usual = cycles_with(PREPARE_COPY, body, "");
    ck_assert_int_ge(usual, 200 + 20);
    ck_assert_int_eq(cycles_with(PREPARE_COPY, body, "crossbar.latency=300"), usual + 100);
    ck_assert_int_eq(cycles_with(PREPARE_COPY, body, "mbarrier.wake_latency=27"), usual + 7);
    ck_assert_int_eq(cycles_with(PREPARE_COPY, body, "dram.latency=900"), usual);
    const int *loaded =
        buffer_of(run_body(PREPARE_COPY EXPECT_TILE LOAD_TILE AWAIT_TILE
                           "LDS R8, [R1]\nIMAD.WIDE R4, R0, 0x4, R2\nSTG.E [R4.64+0x8000], R8",
                           "", "buffer.data.fill=iota"),
                  "data");
    ck_assert_int_eq(loaded[0x8000 / 4 + 31], 31);
}
END_TEST

START_TEST(a_try_that_fails_lasts_as_long_as_its_patience) {
    ck_assert_int_eq(cycles_with(PREPARE_COPY, AWAIT_TILE, "mbarrier.patience=6000"),
                     cycles_with(PREPARE_COPY, AWAIT_TILE, "") + 1000);
}
END_TEST

START_TEST(a_launch_does_not_outlast_a_sleep_that_was_cut_short) {
    const char *body = EXPECT_TILE LOAD_TILE AWAIT_TILE;
    ck_assert_int_eq(wsim_cycles(run_body(PREPARE_COPY, body, "kernel.k.repeat=3 mbarrier.patience=900000")),
                     wsim_cycles(run_body(PREPARE_COPY, body, "kernel.k.repeat=3")));
}
END_TEST

#define PAIR "kernel.k.grid=2 kernel.k.cluster=2 "
#define CLUSTER_BARRIER S(01) "UCGABAR_ARV\n" S(01) "UCGABAR_WAIT\n"
// R4 is the generic address of the other block's shared memory.
#define FIND_PEER                                                                                    \
    "S2R R4, SR_CgaCtaId\nLOP3.LUT R4, R4, 0x1, RZ, 0x3c, !PT\nSHF.L.U32 R4, R4, 0x18, RZ\nS2R R5, " \
    "SR_SWINHI\nUCGABAR_ARV\nUCGABAR_WAIT"

START_TEST(a_load_from_another_block_crosses_the_network_twice) {
    const char *body = SET(5) "LD.E R8, [R4.64]\n" WAIT(5) CLUSTER_BARRIER;
    int usual = cycles_with(FIND_PEER, body, PAIR);
    ck_assert_int_ge(usual, 2 * 70 + 50);
    ck_assert_int_eq(cycles_with(FIND_PEER, body, PAIR "cluster.latency=100"), usual + 2 * 30);
    ck_assert_int_eq(cycles_with(FIND_PEER, body, PAIR "cluster.barrier_latency=55"), usual + 5);
}
END_TEST

START_TEST(a_barrier_beyond_a_tpc_takes_longer) {
    ck_assert_int_eq(cycles_with(CLUSTER_BARRIER, CLUSTER_BARRIER, "kernel.k.grid=4 kernel.k.cluster=4"),
                     cycles_with(CLUSTER_BARRIER, CLUSTER_BARRIER, PAIR) + 10);
}
END_TEST

// The second warp comes 60 cycles after the first, when that one's round has left.
START_TEST(a_fence_that_misses_its_round_waits_for_the_next) {
    const char *fence = S(01) "MEMBAR.SC.GPU\n",
               *late = S(05) "@P1 BRA on\n" FOUR(S(15) "NOP\n") "on:\n" S(01) "MEMBAR.SC.GPU\n";
    const char *setup = "ISETP.LT.AND P1, PT, R0, 0x20, PT";
    ck_assert_int_eq(cycles_with("", fence, "l2.fence_latency=400"), cycles(fence) + 100);
    const int *times = buffer_of(run_body(setup, late, "kernel.k.block=64"), "cycles");
    ck_assert_int_ge(times[32] - times[0], 200 + 300);
    times = buffer_of(run_body(setup, late, "kernel.k.block=64 l2.fence_gathering=100"), "cycles");
    ck_assert_int_le(abs(times[32] - times[0]), 5);
}
END_TEST

static double slowed_figure(const char *key, const char *settings) {
    const char *body = FOUR(FOUR(FOUR(PRODUCT(256)))) LAST_PRODUCT(256) AWAIT_GROUPS(0);
    return number_at(
        json_of(run_body(DESCRIBE, body,
                         FORMAT(WARPGROUP "gpu.sms=4 gpu.gpcs=2 kernel.k.shared=16384 %s", settings))),
        key);
}

// The profiler's cycles are those of the GPC that makes the most. The products take 2 × 65 × 256 cycles.
START_TEST(tensor_work_stretches_time_and_the_cycles_of_idle_gpcs) {
    double work = 2 * 65 * 256, whole = slowed_figure("cycles", "kernel.k.grid=4");
    ck_assert_double_eq_tol(slowed_figure("cycles", "gpu.tensor_slowdown=1.5") - slowed_figure("cycles", ""),
                            work / 2, 0.03 * work);
    ck_assert_double_eq_tol(slowed_figure("cycles", "kernel.k.grid=4 gpu.tensor_slowdown=1.5"), whole,
                            0.03 * work);
    ck_assert_double_eq_tol(slowed_figure("microseconds", "kernel.k.grid=4 gpu.tensor_slowdown=1.5") * 1980 -
                                whole,
                            work / 2, 0.03 * work);
}
END_TEST

TEST_GROUP(hopper, a_product_takes_the_slower_of_its_arithmetic_and_its_reads, a_wait_leaves_the_later_groups,
           a_product_of_ones_gives_its_depth, a_warp_sleeps_until_its_tile_has_landed,
           a_try_that_fails_lasts_as_long_as_its_patience,
           a_launch_does_not_outlast_a_sleep_that_was_cut_short,
           a_load_from_another_block_crosses_the_network_twice, a_barrier_beyond_a_tpc_takes_longer,
           a_fence_that_misses_its_round_waits_for_the_next,
           tensor_work_stretches_time_and_the_cycles_of_idle_gpcs)
