// L1's tags, fills and costs.
#include "mem/l1.h"
#include "tests/support/shell.h"

#include <assert.h>

#include <stdlib.h>

static Arena arena;
static MemoryParams params;

static L1 four_ways(int sets) {
    params.l1.ways = 4;
    params.l1.size = sets * 4 * LINE_BYTES;
    params.policies.l1.policy = &REPLACEMENT_lru;
    L1 l1;
    l1_create(&l1, &arena, &params, 1);
    return l1;
}

static L1Line *find(L1 *l1, Line line) {
    return l1_find(l1, l1_set_of(l1, line), line).line;
}

static L1Place allocate(L1 *l1, Line line) {
    L1Place place = l1_allocate(l1, l1_set_of(l1, line), (Lookup){.line = line});
    assert(place.line && place.tickets); // LRU never bypasses
    return place;
}

// How many of `count` lines stay after all have been brought in.
static int lines_kept(L1 *l1, Line count, Line stride) {
    int kept = 0;
    for (Line i = 0; i < count; i++)
        allocate(l1, i * stride);
    for (Line i = 0; i < count; i++)
        kept += find(l1, i * stride) != NULL;
    return kept;
}

START_TEST(each_ticket_fills_its_own_sectors) {
    L1 l1 = four_ways(2);
    ck_assert_ptr_null(find(&l1, 0));
    L1Place place = allocate(&l1, 0);
    const L1Line *line = place.line;
    l1_expect(place, 0x3, 7);
    l1_expect(place, 0x8, 9);
    ck_assert(line->valid == 0 && line->filling == 0xb);
    l1_fill(place, 9);
    ck_assert(line->valid == 0x8 && line->filling == 0x3);
    l1_fill(place, 7);
    ck_assert_ptr_eq(allocate(&l1, 0).line, line);
    ck_assert(line->valid == 0xb && line->filling == 0);
}
END_TEST

START_TEST(tickets_that_differ_in_one_bit_are_told_apart) {
    for (unsigned sectors = 0; sectors <= ALL_SECTORS; sectors++)
        for (int bit = 0; bit < 16; bit++) {
            L1Place place = {.line = &(L1Line){0}, .tickets = &(uint64_t){0}};
            l1_expect(place, ALL_SECTORS, 0xffff);
            l1_expect(place, sectors, 0xffff ^ 1 << bit);
            ck_assert_uint_eq(l1_sectors_of(place, 0xffff ^ 1 << bit), sectors);
            ck_assert_uint_eq(l1_sectors_of(place, 0xffff), ALL_SECTORS & ~sectors);
        }
}
END_TEST

START_TEST(the_least_recently_used_line_goes) {
    L1 l1 = four_ways(1);
    ck_assert_int_eq(lines_kept(&l1, 4, 1), 4);
    allocate(&l1, 0);
    allocate(&l1, 4);
    for (Line line = 0; line <= 4; line++)
        ck_assert_int_eq(find(&l1, line) != NULL, line != 1);
}
END_TEST

START_TEST(a_late_reply_does_not_fill_another_line) {
    L1 l1 = four_ways(1);
    L1Place place = allocate(&l1, 100);
    const L1Line *line = place.line;
    l1_expect(place, ALL_SECTORS, 1);
    lines_kept(&l1, 4, 1);
    ck_assert_ptr_eq(find(&l1, 3), line);
    l1_expect(place, 0x1, 2);
    l1_fill(place, 1);
    ck_assert(line->valid == 0 && line->filling == 0x1);

    l1_invalidate_all(&l1);
    l1_fill(place, 2);
    ck_assert_ptr_null(find(&l1, 3));
    ck_assert_int_eq(allocate(&l1, 3).line->valid, 0);
}
END_TEST

START_TEST(shared_memory_is_carved_out_of_the_capacity) {
    L1 l1 = four_ways(12);
    ck_assert_int_eq(lines_kept(&l1, 48, 1), 48);
    l1_reset(&l1, &params, 28 * LINE_BYTES);
    ck_assert_int_eq(lines_kept(&l1, 48, 1), 20);
    l1_reset(&l1, &params, 0);
    for (Line line = 0; line < 48; line++)
        ck_assert_ptr_null(find(&l1, line));
}
END_TEST

START_TEST(a_power_of_two_stride_does_not_keep_to_one_set) {
    L1 l1 = four_ways(64);
    ck_assert_int_ge(lines_kept(&l1, 64, 1024), 56);
}
END_TEST

// Of 32 lines in a row. Each lane reads its own line, `skew` words further into it than the lane before.
static LineSet rows(int skew) {
    LineSet lines = {.count = WARP_SIZE};
    for (int lane = 0; lane < WARP_SIZE; lane++)
        lines.use[lane] =
            (LineUse){.line = (Line)lane, .words = 1U << lane * skew % 32, .quarters = 1U << lane / OCTET};
    return lines;
}

static L1Cost cost_of_rows(int skew, int tag_banks) {
    LineSet lines = rows(skew);
    return l1_cost(&lines, 4, tag_banks);
}

START_TEST(lines_go_together_unless_they_share_a_tag_bank_or_a_data_bank) {
    ck_assert(cost_of_rows(1, 4).passes == 8 && cost_of_rows(1, 4).wavefronts == 8);
    ck_assert(cost_of_rows(16, 4).passes == 8 && cost_of_rows(16, 4).wavefronts == 16);
    ck_assert(cost_of_rows(0, 4).passes == 8 && cost_of_rows(0, 4).wavefronts == 32);
    ck_assert(cost_of_rows(1, 1).passes == 32 && cost_of_rows(1, 1).wavefronts == 32);
}
END_TEST

START_TEST(hits_are_merged_across_passes_and_wide_accesses_go_by_quarters) {
    LineSet skewed = rows(1), column = rows(0), pairs = rows(16);
    ck_assert(l1_deepest_bank(&skewed) == 1 && l1_deepest_bank(&pairs) == 16 &&
              l1_deepest_bank(&column) == 32);
    for (int lane = 0; lane < WARP_SIZE; lane++)
        skewed.use[lane].quarters = 1U << lane % 4;
    ck_assert(l1_cost(&skewed, 8, 4).wavefronts == 8 * 2 && l1_cost(&skewed, 16, 4).wavefronts == 8 * 4);
}
END_TEST

START_TEST(lines_take_as_many_passes_as_on_the_h100) {
    char *text = file_contents("validate/memory/tag_banks.csv", NULL);
    int cases = 0;
    for (char *at = strchr(text, '\n') + 1; *at; at++, cases++) {
        long passes = strtol(at, &at, 10);
        LineSet lines = {0};
        while (*at != '\n')
            lines.use[lines.count++].line = (Line)strtol(at + 1, &at, 10);
        ck_assert_int_eq(l1_cost(&lines, 4, 4).passes, passes);
    }
    ck_assert_int_gt(cases, 30);
}
END_TEST

TEST_GROUP(l1, hits_are_merged_across_passes_and_wide_accesses_go_by_quarters,
           lines_take_as_many_passes_as_on_the_h100, each_ticket_fills_its_own_sectors,
           tickets_that_differ_in_one_bit_are_told_apart, the_least_recently_used_line_goes,
           a_late_reply_does_not_fill_another_line, shared_memory_is_carved_out_of_the_capacity,
           a_power_of_two_stride_does_not_keep_to_one_set,
           lines_go_together_unless_they_share_a_tag_bank_or_a_data_bank)
