// The live device of wsim.h, and the textures of workloads. Neither needs a toolkit.
#include "tests/support/simulate.h"

// Adds its second parameter to each thread's word of its first.
#define ADD                                                                                      \
    "S2R R0, SR_TID.X\nLDC.64 R2, c[0x0][0x210]\nIMAD.WIDE R2, R0, 0x4, R2\nLDG.E R4, [R2.64]\n" \
    "IADD3 R4, R4, c[0x0][0x218], RZ\nSTG.E [R2.64], R4\nEXIT\n"

typedef struct {
    uint64_t words;
    int32_t addend;
} Addition;

static WsimStatus add(Wsim *sim, Addition addition) {
    return wsim_device_launch(sim, &(WsimLaunch){.code = scratch_file("add.sass", ADD),
                                                 .function = "add",
                                                 .grid = {1, 1, 1},
                                                 .block = {32, 1, 1},
                                                 .parameters = &addition,
                                                 .parameter_bytes = sizeof addition});
}

START_TEST(a_launch_can_depend_on_the_one_before) {
    Wsim *sim = wsim_create();
    int32_t words[32] = {[31] = 5};
    uint64_t address;
    ck_assert_int_eq(wsim_device_open(sim, NULL), WSIM_OK);
    ck_assert_int_eq(wsim_device_allocate(sim, sizeof words, &address), WSIM_OK);
    ck_assert_int_eq(wsim_device_write(sim, address, sizeof words, words), WSIM_OK);
    int64_t cycles[2];
    for (int i = 0; i < 2; i++) {
        ck_assert_msg(add(sim, (Addition){address, words[31]}) == WSIM_OK, "%s", wsim_error(sim));
        ck_assert_int_eq(wsim_device_read(sim, address, sizeof words, words), WSIM_OK);
        cycles[i] = wsim_cycles(sim);
    }
    ck_assert_int_eq(words[0], 5 + 10);
    ck_assert_int_eq(words[31], 20);
    ck_assert_uint_eq(wsim_warp_instructions(sim), 14);
    // The second finds its line in L2.
    ck_assert_int_gt(cycles[1], cycles[0]);
    ck_assert_int_lt(cycles[1] - cycles[0], cycles[0]);
    wsim_destroy(sim);
}
END_TEST

START_TEST(a_live_device_refuses_what_a_gpu_would) {
    Wsim *sim = wsim_create();
    uint64_t address;
    char bytes[129];
    ck_assert_int_eq(wsim_device_allocate(sim, 128, &address), WSIM_BAD_INPUT);
    ck_assert_int_eq(wsim_device_open(sim, NULL), WSIM_OK);
    ck_assert_int_eq(wsim_run(sim), WSIM_BAD_INPUT);
    ck_assert_int_eq(wsim_device_allocate(sim, UINT64_MAX, &address), WSIM_BAD_INPUT);
    ck_assert_int_eq(wsim_device_allocate(sim, 128, &address), WSIM_OK);
    ck_assert_int_eq(wsim_device_read(sim, address, sizeof bytes, bytes), WSIM_BAD_INPUT);
    ck_assert_int_eq(wsim_device_free(sim, address + 4), WSIM_BAD_INPUT);
    ck_assert_int_eq(add(sim, (Addition){0, 1}), WSIM_RUN_FAILED);
    assert_contains(wsim_error(sim), "add.sass:4:");
    ck_assert_int_eq(add(sim, (Addition){address, 1}), WSIM_RUN_FAILED);
    ck_assert_int_eq(wsim_device_free(sim, address), WSIM_OK);
    wsim_destroy(sim);
}
END_TEST

#define RAMP                                                                                        \
    "[buffer texels]\ntype = f32\ncount = 4\nfill = iota 10\n[buffer out]\ntype = f32\ncount = 1\n" \
    "[texture ramp]\nbuffer = texels\nsize = 2, 2\n[vars]\nx = 1\n"                                 \
    "[kernel k]\ncode = k.sass\ngrid = 1\nblock = 1\nargs = out, Ramp, f32:x, f32:1.5\n"

static float sample(const char *settings) {
    return *(float *)buffer_of(run(RAMP, settings), "out");
}

// The second row holds 20 and 30, whose centres are at 0.5 and 1.5.
START_TEST(a_workload_has_textures) {
    scratch_file("k.sass", "LDC.64 R2, c[0x0][0x210]\nULDC UR4, c[0x0][0x218]\nLDC.64 R4, c[0x0][0x220]\n"
                           "TEX.LZ RZ, R0, R4, UR4, 0x0, 2D, 0x1\nSTG.E [R2.64], R0\nEXIT\n");
    ck_assert_float_eq(sample(""), 30);
    ck_assert_float_eq(sample("texture.ramp.filter=linear"), 25);
    ck_assert_float_eq(sample("vars.x=7"), 30);
    ck_assert_float_eq(sample("vars.x=7 texture.ramp.address=border"), 0);
    assert_contains(refusal(RAMP, "texture.ramp.size=2,3"), "'texels' has 4 elements, too few");
    assert_contains(refusal(RAMP, "texture.ramp.address=wrap"), "needs normalized_coordinates");
    assert_fails("\"$WSIM\" export-trace --mix a.wl --out traces", 2, "a trace cannot hold textures");
}
END_TEST

TEST_GROUP(live, a_launch_can_depend_on_the_one_before, a_live_device_refuses_what_a_gpu_would,
           a_workload_has_textures)
