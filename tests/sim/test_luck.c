// What works only by luck on a GPU is told with both its instructions, and what cannot work stops the run.
#include "tests/sim/timing/hopper.h"

static const char *warning_of(const char *setup, const char *body, const char *settings) {
    const char *warning = wsim_warning(run_body(setup, body, settings), 0);
    return warning ? warning : "";
}

#define USE S(01) "FADD R8, R73, R73\n"

START_TEST(accumulators_need_the_wait_for_their_group) {
    const char *warning = warning_of(DESCRIBE, LAST_PRODUCT(8) USE AWAIT_GROUPS(0), WARPGROUP);
    assert_contains(warning, "FADD R8, R73, R73: it uses the accumulators of HGMMA.64x8x16.F32 R72");
    assert_contains(warning_of(DESCRIBE, LAST_PRODUCT(8) AWAIT_GROUPS(1) USE AWAIT_GROUPS(0), WARPGROUP),
                    "luck");
    assert_contains(warning_of(DESCRIBE, PRODUCT(8) AWAIT_GROUPS(0) USE, WARPGROUP), "luck");
    ck_assert_str_eq(warning_of(DESCRIBE, PRODUCT(8) LAST_PRODUCT(8) AWAIT_GROUPS(0) USE, WARPGROUP), "");
}
END_TEST

START_TEST(a_result_needs_a_wait_for_its_scoreboard_or_a_later_one) {
    assert_contains(warning_of("", SET(5) "LDS R73, [R1]\n" USE, ""),
                    "FADD R8, R73, R73: it uses the result of LDS R73, [R1]");
    assert_contains(warning_of("", SET(5) "LDS R73, [R1]\n" SET(4) "MUFU.SIN R9, R1\n" WAIT(4) USE, ""),
                    "luck");
    ck_assert_str_eq(warning_of("", SET(5) "LDS R73, [R1]\n" WAIT(5) USE, ""), "");
    ck_assert_str_eq(warning_of("", S(01) "LDS R73, [R1]\n" SET(4) "LDS R9, [R1]\n" WAIT(4) USE, ""), "");
}
END_TEST

#define READ_TILE S(01) "LDS R8, [R1]\n"

// Here the tile has long landed, as it would have on a GPU.
START_TEST(a_tile_needs_a_wait_at_its_mbarrier) {
    const char *warning =
        warning_of(PREPARE_COPY, EXPECT_TILE LOAD_TILE S(01) "NANOSLEEP 0x1000\n" READ_TILE AWAIT_TILE, "");
    assert_contains(warning, "LDS R8, [R1]: it reads shared memory that UBLKCP.S.G");
    ck_assert_str_eq(warning_of(PREPARE_COPY, EXPECT_TILE LOAD_TILE AWAIT_TILE READ_TILE, ""), "");
    ck_assert_str_eq(
        warning_of(PREPARE_COPY, EXPECT_TILE LOAD_TILE S(01) "LDS R8, [R1+0x200]\n" AWAIT_TILE, ""), "");
}
END_TEST

static const char *failure_of(const char *code, const char *settings) {
    scratch_file("k.sass", FORMAT("S2R R0, SR_TID.X\n%s\nEXIT\n", code));
    return failure("[buffer data]\ntype = u32\ncount = 128\n[kernel k]\ncode = k.sass\ngrid = 1\nblock = "
                   "32\nshared = 8192\nargs = data\n",
                   FORMAT("engine.cycle_limit=50000 %s", settings));
}

#define KEEP_TRYING "again:\nSYNCS.PHASECHK.TRANS64.TRYWAIT P0, [UR9], RZ\n@!P0 BRA again"

START_TEST(what_cannot_work_is_told_with_its_cause) {
    assert_contains(failure_of(PREPARE_COPY EXPECT_TILE KEEP_TRYING, ""), "has 512 bytes too few");
    assert_contains(failure_of(PREPARE_COPY "UMOV UR12, 0x21\n" LOAD_TILE, ""), "which no buffer holds");
    assert_contains(failure_of(PREPARE_COPY "UMOV UR8, 0x8\n" LOAD_TILE, ""),
                    "not at a multiple of 16 bytes");
    assert_contains(failure_of(PREPARE_COPY "UMOV UR8, 0x1000000\n" LOAD_TILE, ""), "beyond the cluster's 1");
    assert_contains(failure_of("WARPGROUP.ARRIVE", ""), "which needs four");
    assert_contains(failure_of(DESCRIBE "UMOV UR6, 0x3000\n" LAST_PRODUCT(8), WARPGROUP),
                    "B's descriptor reaches up to");
    const char *late = "S2R R4, SR_CgaCtaId\nISETP.NE.AND P0, PT, R4, RZ, PT\n@P0 EXIT\nNANOSLEEP "
                       "0x1000\nMOV R4, 0x1000000\nS2R R5, SR_SWINHI\nST.E [R4.64], R0";
    assert_contains(failure_of(late, "kernel.k.grid=2 kernel.k.cluster=2"), "that has exited");
}
END_TEST

TEST_GROUP(luck, accumulators_need_the_wait_for_their_group,
           a_result_needs_a_wait_for_its_scoreboard_or_a_later_one, a_tile_needs_a_wait_at_its_mbarrier,
           what_cannot_work_is_told_with_its_cause)
