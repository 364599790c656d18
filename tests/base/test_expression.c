// Arithmetic and units in input files.
#include "base/text/expression.h"
#include "tests/suite.h"

static const IniEntry ENTRY = {"size", "", {"a.ini", 7}, NULL};
static Error error;

static bool evaluate(const char *text, Range range, int64_t *value) {
    Variable items[] = {{.name = "warps", .value = 4}, {.name = "n_1", .value = 100}};
    return expression_evaluate(text, &ENTRY, &(Variables){items, 2, 2}, range, value, &error);
}

START_TEST(evaluates_numbers_as_people_write_them) {
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {{"010", 10},         {"0x40", 64},         {"0x1B", 27},
                 {"400k", 400000},    {"1e6", 1000000},     {"0.1k", 100},
                 {"4 MiB", 4194304},  {"1.5kib", 1536},     {"2 + 3 * 4", 14},
                 {"(2 + 3) * 4", 20}, {"10 - 3 - 2", 5},    {"1 << 2 + 1", 8},
                 {"64 >> 2", 16},     {"-7 / 2", -3},       {"7 % 4", 3},
                 {"2 * -3", -6},      {"WARPS * n_1", 400}, {"9223372036854775807", INT64_MAX}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        int64_t value;
        ck_assert_msg(evaluate(cases[i].text, (Range){INT64_MIN, INT64_MAX}, &value), "%s", error.text);
        ck_assert_int_eq(value, cases[i].value);
    }
}
END_TEST

START_TEST(says_what_is_wrong_with_an_expression) {
    char deep[100] = "";
    memset(deep, '(', sizeof deep - 1);
    const char *const cases[][2] = {{"", "lacks a number"},
                                    {"1 +", "lacks a number"},
                                    {"(1", "lacks a ')'"},
                                    {"1)", "is not a number or a sum"},
                                    {"1.5", "is not a whole number"},
                                    {"4 MB", "has an unknown unit"},
                                    {"1,000", "is not one number"},
                                    {"1 000", "is not one number"},
                                    {"1 % 0", "divides by zero"},
                                    {"1 << 63", "shifts by"},
                                    {"1e19", "is too large"},
                                    {"4G * 4G", "is too large"},
                                    {deep, "nests too deeply"},
                                    {"wraps", "unknown variable 'wraps'; the nearest is 'warps'"},
                                    {"n_1 + 1", "size: 101 is out of range; it must be from 0 to 100"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        int64_t value;
        ck_assert_msg(!evaluate(cases[i][0], (Range){0, 100}, &value), "%s", cases[i][0]);
        assert_contains(error.text, "a.ini:7: ");
        assert_contains(error.text, cases[i][1]);
    }
}
END_TEST

START_TEST(reads_real_numbers) {
    double value;
    ck_assert(expression_real("-2.5e-1", &ENTRY, NULL, &value, &error));
    ck_assert_double_eq(value, -0.25);
    ck_assert(!expression_real("1,5", &ENTRY, NULL, &value, &error));
    assert_contains(error.text, "a.ini:7: size: '1,5' is not one number");
}
END_TEST

TEST_GROUP(expression, evaluates_numbers_as_people_write_them, says_what_is_wrong_with_an_expression,
           reads_real_numbers)
