// Wavefronts and conflicts in shared memory.
#include "mem/banks.h"
#include "tests/mem/accesses.h"

static BankCost cost(const Access *access, int banks) {
    Extent extent = extent_of(access);
    return banks_cost(access, &extent, banks,
                      access->kind == ACCESS_LOAD ? BANKS_PAIR
                      : access_is_atomic(access)  ? BANKS_TAKE_TURNS
                                                  : BANKS_SHARE);
}

#define assert_cost(access, expected_wavefronts, expected_conflicts)        \
    do {                                                                    \
        Access tried = access;                                              \
        ck_assert_int_eq(cost(&tried, 32).wavefronts, expected_wavefronts); \
        ck_assert_int_eq(cost(&tried, 32).conflicts, expected_conflicts);   \
    } while (0)

START_TEST(a_stride_conflicts_by_its_common_factor_with_the_banks) {
    static const int cases[][2] = {{1, 1}, {2, 2}, {3, 1}, {12, 4}, {16, 16}, {32, 32}, {33, 1}, {64, 32}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_cost(strided(ACCESS_LOAD, 4, 20, 4 * cases[i][0]), cases[i][1], cases[i][1] - 1);
        assert_cost(strided(ACCESS_STORE, 4, 1 << 14, -4 * cases[i][0]), cases[i][1], cases[i][1] - 1);
    }
}
END_TEST

START_TEST(lanes_share_a_word_except_in_an_atomic) {
    assert_cost(strided(ACCESS_LOAD, 4, 64, 0), 1, 0);
    assert_cost(strided(ACCESS_LOAD, 1, 200, -1), 1, 0);
    assert_cost(strided(ACCESS_ATOMIC, 4, 64, 0), 32, 31);
    Access three_words = strided(ACCESS_LOAD, 4, 0, 0);
    EACH_LANE(l)
        three_words.address[l] = 128 * (l % 3);
    assert_cost(three_words, 3, 2);
}
END_TEST

START_TEST(inactive_lanes_cost_nothing) {
    Access column = strided(ACCESS_LOAD, 4, 0, 128), wide = strided(ACCESS_STORE, 16, 0, 16);
    column.lanes = 0x80000101;
    assert_cost(column, 3, 2);
    wide.lanes = 0x00ff00ff;
    assert_cost(wide, 2, 0);
}
END_TEST

START_TEST(wide_accesses_go_by_half_and_quarter_warps) {
    assert_cost(strided(ACCESS_LOAD, 8, 0, 8), 2, 0);
    assert_cost(strided(ACCESS_LOAD, 8, 0, 16), 4, 2);
    assert_cost(strided(ACCESS_LOAD, 16, 0, 16), 4, 0);
    assert_cost(strided(ACCESS_LOAD, 16, 0, 128), 32, 28);
    assert_cost(strided(ACCESS_LOAD, 16, 0, 144), 4, 0);
}
END_TEST

START_TEST(paired_lanes_of_a_wide_load_go_together) {
    assert_cost(strided(ACCESS_LOAD, 8, 0, 0), 1, 0);
    assert_cost(strided(ACCESS_LOAD, 16, 0, 0), 2, 0);
    Access neighbours = strided(ACCESS_LOAD, 16, 0, 0), every_second = neighbours;
    EACH_LANE(l) {
        neighbours.address[l] = 16 * (l / 2);
        every_second.address[l] = 16 * (l / 4 * 2 + l % 2);
    }
    assert_cost(neighbours, 2, 0);
    assert_cost(every_second, 2, 0);
    neighbours.matrix_rows = true;
    assert_cost(neighbours, 4, 0);
    every_second.kind = ACCESS_STORE;
    assert_cost(every_second, 4, 0);
}
END_TEST

static int naive_wavefronts(const Access *access, int banks) {
    int group = MIN(WARP_SIZE, 128 / access->size), total = 0;
    for (int first = 0; first < WARP_SIZE; first += group) {
        bool wanted[1024] = {0};
        int depth[64] = {0}, deepest = 0;
        EACH_BIT(lane, access->lanes & low_bits(group) << first)
            for (int byte = 0; byte < access->size; byte++)
                wanted[(access->address[lane] + byte) / 4] = true;
        for (int word = 0; word < COUNT_OF(wanted); word++) {
            depth[word % banks] += wanted[word];
            deepest = MAX(deepest, depth[word % banks]);
        }
        total += deepest;
    }
    return total;
}

START_TEST(any_number_of_banks_agrees_with_counting_words) {
    uint64_t state = 1;
    for (int banks = 1; banks <= 64; banks++)
        for (int trial = 0; trial < 60; trial++) {
            Access access = random_access(&state, ACCESS_STORE, 0, 4096);
            ck_assert_int_eq(cost(&access, banks).wavefronts, naive_wavefronts(&access, banks));
        }
}
END_TEST

TEST_GROUP(banks, a_stride_conflicts_by_its_common_factor_with_the_banks,
           lanes_share_a_word_except_in_an_atomic, inactive_lanes_cost_nothing,
           wide_accesses_go_by_half_and_quarter_warps, paired_lanes_of_a_wide_load_go_together,
           any_number_of_banks_agrees_with_counting_words)
