// Which lanes of a warp run, and where they meet again.
#include "tests/isa/rig.h"

// Leaves in `r` the mask of the lanes that run together here.
#define COMPANY(r) "VOTE.ANY " #r ", PT, PT\n"

START_TEST(each_instruction_has_its_effect) {
    static const struct {
        const char *text;
        Effect effect;
    } cases[] = {
        {"BRA 0x30", EFFECT_JUMP},
        {"@P0 BRA !P0, 0x30", EFFECT_NONE},
        {"@P0 BRA 0x30", EFFECT_SPLIT},
        {"EXIT", EFFECT_EXIT},
        {"@P0 EXIT", EFFECT_NONE},
        {"YIELD", EFFECT_NONE},
        {"NANOSLEEP 0x64", EFFECT_SLEEP},
        {"WARPSYNC.ALL", EFFECT_NONE},
        {"BAR.SYNC 0x0", EFFECT_BARRIER},
        {"MEMBAR.SC.GPU", EFFECT_FENCE},
        {"CCTL.IVALL", EFFECT_INVALIDATE},
        {"LDGDEPBAR", EFFECT_NONE},
        {"DEPBAR.LE SB0, 0x0, {2,1}", EFFECT_NONE},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        ck_assert_msg(rig_finish(rig_start(arena_printf(&rig_arena, LANES "%s", cases[i].text))) ==
                          cases[i].effect,
                      "%s", cases[i].text);
}
END_TEST

START_TEST(both_sides_of_a_branch_run_and_then_meet) {
    Rig *rig = rig_run(LANES "BSSY B0, after\n@P0 BRA other\n" COMPANY(
        R1) "BRA meet\n"
            "other: " COMPANY(R1) "meet: BSYNC B0\nafter: " COMPANY(R2) "EXIT");
    EACH_LANE(l) {
        ck_assert_uint_eq(rig->r[1].u[l], l < 4 ? 0xf : 0xfffffff0);
        ck_assert_uint_eq(rig->r[2].u[l], ALL_LANES);
    }
    ck_assert_int_eq(rig->steps, 4 + 3 + 2 + 2);
}
END_TEST

START_TEST(a_loop_runs_until_its_last_lane_leaves) {
    Rig *rig = rig_run(LANES "BSSY B0, after\ntop: VIADD R1, R1, 0x1\nISETP.LE.AND P1, PT, R1, R0, PT\n"
                             "@P1 BRA top\nBSYNC B0\nafter: " COMPANY(R2) "EXIT");
    EACH_LANE(l) {
        ck_assert_int_eq(rig->r[1].i[l], l + 1);
        ck_assert_uint_eq(rig->r[2].u[l], ALL_LANES);
    }
    ck_assert_int_eq(rig->steps, 3 + 32 * 4 + 2); // each lane runs the BSYNC as it leaves
}
END_TEST

START_TEST(groups_left_at_a_bsync_execute_it_twice) {
    Rig *rig = rig_run(LANES "BSSY B0, after\n@P0 BRA meet\nISETP.NE.AND P1, PT, R0, RZ, PT\n@P1 BRA meet\n"
                             "NOP\nmeet: BSYNC B0\nafter: EXIT");
    ck_assert_int_eq(rig->steps, 3 + 4 + (1 + 2) + 1); // lane 0 comes first, and then the other two groups
}
END_TEST

START_TEST(lanes_that_exit_are_not_waited_for) {
    Rig *rig = rig_run(LANES "BSSY B0, after\n@P0 BRA leave\nBSYNC B0\nafter: " COMPANY(R1) "leave: EXIT");
    ck_assert_uint_eq(rig->r[1].u[0], 0xf);
    ck_assert_uint_eq(rig->warp.alive, 0);
}
END_TEST

START_TEST(lanes_that_break_meet_at_the_outer_barrier) {
    Rig *rig =
        rig_run(LANES "BSSY B0, after\nBSSY B1, outer\n@P0 BREAK B1\n@P0 BRA outer\nBSYNC B1\n" COMPANY(
            R1) "outer: BSYNC B0\nafter: " COMPANY(R2) "EXIT");
    ck_assert_uint_eq(rig->r[1].u[0], 0xf);
    ck_assert_uint_eq(rig->r[1].u[4], 0);
    ck_assert_uint_eq(rig->r[2].u[4], ALL_LANES);
}
END_TEST

START_TEST(warpsync_gathers_its_mask) {
    Rig *rig = rig_run(LANES "@P0 BRA meet\nNOP\nmeet: WARPSYNC 0xffffffff\n" COMPANY(R1) "EXIT");
    ck_assert_uint_eq(rig->r[1].u[0], ALL_LANES);
}
END_TEST

START_TEST(a_spinning_lane_yields_to_the_one_it_awaits) {
    Rig *rig = rig_run(LANES "@P0 BRA set\nspin: YIELD\nISETP.EQ.AND P1, PT, RZ, UR4, PT\n@P1 BRA spin\n"
                             "MOV R1, UR4\nEXIT\nset: UMOV UR4, 0x7\nEXIT");
    ck_assert_uint_eq(rig->r[1].u[0], 7);
}
END_TEST

// Lanes 0 to 3 spin in two places, and the others spin a while before they set what those wait for.
START_TEST(two_spinning_groups_leave_a_third_its_turn) {
    Rig *rig = rig_start(LANES "ISETP.EQ.AND P2, PT, R0, RZ, PT\n@P0 BRA third\n@P2 BRA second\n"
                               "first: YIELD\nISETP.EQ.AND P1, PT, RZ, UR4, PT\n@P1 BRA first\nEXIT\n"
                               "second: YIELD\nISETP.EQ.AND P1, PT, RZ, UR4, PT\n@P1 BRA second\nEXIT\n"
                               "third: YIELD\nYIELD\nYIELD\nUMOV UR4, 0x1\nEXIT");
    while (rig_step(rig) != EFFECT_EXIT)
        ck_assert_int_lt(rig->steps, 100);
}
END_TEST

// Chips before sm_90 have no collective form, and meet at a WARPSYNC on each side.
START_TEST(warpsyncs_in_two_places_meet) {
    Rig *rig = rig_run(LANES "@P0 BRA other\nWARPSYNC 0xffffffff\nMOV R1, UR4\nEXIT\n"
                             "other: UMOV UR4, 0x7\nWARPSYNC 0xffffffff\nEXIT");
    ck_assert_uint_eq(rig->r[1].u[0], 7);
    ck_assert_uint_eq(rig->warp.alive, 0);
}
END_TEST

START_TEST(a_split_warp_arrives_at_a_barrier_once) {
    Rig *rig = rig_start(LANES "@P0 BRA meet\nNOP\nmeet: BAR.SYNC 0x2, 0x40\nEXIT");
    const Effect effects[] = {EFFECT_NONE,   EFFECT_NONE,    EFFECT_SPLIT, EFFECT_NONE,
                              EFFECT_SWITCH, EFFECT_BARRIER, EFFECT_EXIT};
    for (int i = 0; i < COUNT_OF(effects); i++)
        ck_assert_int_eq(rig_step(rig), effects[i]);
    ck_assert(rig->warp.arrival.barrier == 2 && rig->warp.arrival.threads == 64 && rig->warp.arrival.waits);
}
END_TEST

START_TEST(lanes_that_await_each_other_are_a_deadlock) {
    Rig *rig = rig_start(LANES "@P0 BRA other\nWARPSYNC.ALL\nEXIT\nother: BAR.SYNC 0x0\nEXIT");
    ck_assert_int_eq(rig_finish(rig), EFFECT_FAULT);
    assert_contains(rig->x.fault, "lanes 0000000f wait at a WARPSYNC, fffffff0 at a block barrier");
}
END_TEST

TEST_GROUP(diverge, each_instruction_has_its_effect, both_sides_of_a_branch_run_and_then_meet,
           a_loop_runs_until_its_last_lane_leaves, groups_left_at_a_bsync_execute_it_twice,
           lanes_that_exit_are_not_waited_for, lanes_that_break_meet_at_the_outer_barrier,
           warpsync_gathers_its_mask, a_spinning_lane_yields_to_the_one_it_awaits,
           two_spinning_groups_leave_a_third_its_turn, warpsyncs_in_two_places_meet,
           a_split_warp_arrives_at_a_barrier_once, lanes_that_await_each_other_are_a_deadlock)
