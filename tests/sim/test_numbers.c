// Numbers in a workload take the arithmetic of their place, and must fit its type.
#include "tests/support/simulate.h"

#define VARS "[vars]\nn = 4\nh = 0.5\nquarter = 1.0 / n\nnothing = 1 / n\n"

static const char *filled(const char *type, int count, const char *fill) {
    return FORMAT(VARS "[buffer b]\ntype = %s\ncount = %d\nfill = %s\n[mix]\ncycles = 1\nwarps = idle\n",
                  type, count, fill);
}

static const char *with_argument(const char *argument) {
    scratch_file("k.sass", "LDC.64 R2, c[0x0][0x210]\nLDC R0, c[0x0][0x218]\nSTG.E [R2.64], R0\nEXIT\n");
    return FORMAT(VARS "[buffer b]\ntype = f32\ncount = 1\n[kernel k]\ncode = k.sass\ngrid = 1\nblock = 1\n"
                       "args = b, %s\n",
                  argument);
}

START_TEST(a_floats_place_takes_float_arithmetic) {
    static const struct {
        const char *text;
        float value;
    } CASES[] = {{"1/n", 0.25F},   {"3/2", 1.5F},       {"h*n+1/8", 2.125F}, {"quarter", 0.25F},
                 {"-1/n", -0.25F}, {"(1<<3)/16", 0.5F}, {"1e-3", 1e-3F},     {"2.5f", 2.5F}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *text = CASES[i].text;
        const char *const workloads[] = {
            with_argument(FORMAT("f32:%s", text)), with_argument(FORMAT("{f32:%s}", text)),
            filled("f32", 1, FORMAT("const %s", text)), filled("f32", 1, FORMAT("list %s", text))};
        for (int j = 0; j < COUNT_OF(workloads); j++)
            ck_assert_msg(*(float *)buffer_of(run(workloads[j], ""), "b") == CASES[i].value, "%s",
                          workloads[j]);
    }
    ck_assert_double_eq(((double *)buffer_of(run(filled("f64", 4, "iota 1/n"), ""), "b"))[3], 0.75);
    ck_assert_double_eq(config_with("dram.bandwidth=2001/2")->memory.dram.bandwidth, 1000.5);
}
END_TEST

START_TEST(an_integers_place_drops_the_remainder) {
    ck_assert_int_eq(*(int *)buffer_of(run(with_argument("i32:7/2"), ""), "b"), 3);
    ck_assert_int_eq(*(int *)buffer_of(run(filled("i32", 1, "const (n+1)/2"), ""), "b"), 2);
}
END_TEST

START_TEST(what_does_not_fit_is_refused) {
    static const char *const CASES[][3] = {{"f32", "const 1e39", "too large for f32"},
                                           {"f32", "const 1e-50", "too small for f32"},
                                           {"f16", "list 1 70000", "too large for f16"},
                                           {"f16", "iota 1000", "too large for f16"},
                                           {"f64", "const 1e999", "too large"},
                                           {"f32", "const 1/0", "divides by zero"},
                                           {"f32", "const nothing", "an integer division made it"},
                                           {"i32", "const h", "not a whole number"},
                                           {"u8", "const 256", "from 0 to 255"},
                                           {"u8", "iota -1", "u8 holds 0 to 255"},
                                           {"u8", "ring 1", "u8 holds 0 to 255"},
                                           {"i8", "iota", "i8 holds -128 to 127"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *message = refusal(filled(CASES[i][0], 300, CASES[i][1]), "");
        assert_contains(message, "a.wl:9: ");
        assert_contains(message, CASES[i][2]);
    }
    assert_contains(refusal(with_argument("f32:1e39"), ""), "too large for f32");
    assert_contains(refusal(with_argument("i32:1<<31"), ""), "2147483647");
}
END_TEST

START_TEST(an_unsigned_iota_counts_round) {
    ck_assert_uint_eq(((uint8_t *)buffer_of(run(filled("u8", 300, "iota"), ""), "b"))[299], 299 - 256);
}
END_TEST

TEST_GROUP(numbers, a_floats_place_takes_float_arithmetic, an_integers_place_drops_the_remainder,
           what_does_not_fit_is_refused, an_unsigned_iota_counts_round)
