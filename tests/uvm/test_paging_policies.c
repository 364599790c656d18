// What each prefetcher brings, and whom each evictor sends away.
#include "tests/uvm/walk.h"

static int kib_moved(const char *steps, const char *settings) {
    return (int)(host_of(walk(steps, settings))->bytes[TO_DEVICE] >> 10);
}

START_TEST(the_tree_doubles_what_a_scan_brings) {
    static const int KIB[] = {64, 64, 128, 256, 512, 1024, 64};
    const char *steps = "";
    for (int i = 0, moved = 0; i < COUNT_OF(KIB); moved += KIB[i++]) {
        steps = FORMAT("%s r%d", steps, moved / 4);
        ck_assert_int_eq(kib_moved(steps, ""), moved + KIB[i]);
    }
}
END_TEST

START_TEST(the_tree_takes_the_largest_range_though_smaller_ones_fail) {
    PrefetchView view = {.pages = BLOCK_PAGES, .big_page = 16, .threshold = 51};
    pages_add(&view.resident, 0, 256);
    pages_add(&view.faulted, 400, 401);
    ck_assert_int_eq(pages_count(PREFETCHER_tree.choose(&view)), BLOCK_PAGES);
    view.threshold = 54; // 272 of 512 are 53%
    ck_assert_int_eq(pages_count(PREFETCHER_tree.choose(&view)), 16);
}
END_TEST

START_TEST(the_tree_does_not_cascade_within_a_batch) {
    PrefetchView view = {.pages = BLOCK_PAGES, .big_page = 16, .threshold = 51};
    pages_add(&view.resident, 0, 32);
    pages_add(&view.faulted, 32, 33);
    pages_add(&view.faulted, 64, 65);
    // The first completes 64 pages. Of the first 128 only half count, although 80 will be there.
    ck_assert_int_eq(pages_count(PREFETCHER_tree.choose(&view)), 64 + 16);
}
END_TEST

START_TEST(no_prefetcher_passes_the_end_of_a_buffer) {
    ck_assert_int_eq(kib_moved("r0", "buffer.data.count=5000"), 8);
    ck_assert_int_eq(kib_moved("r0", "buffer.data.count=5000 uvm.prefetcher=sequential"), 8);
    ck_assert_int_eq(kib_moved("r0", "buffer.data.count=20*4096"), 80); // 16 of 20 are most
}
END_TEST

START_TEST(the_others_bring_a_page_or_a_big_page) {
    ck_assert_int_eq(kib_moved("r0 r1 r16 r32", "uvm.prefetcher=none"), 4 * 4);
    ck_assert_int_eq(kib_moved("r0 r1 r16 r32", "uvm.prefetcher=sequential"), 3 * 64);
}
END_TEST

// Three blocks fit. The first was migrated longest ago, the second used longest ago, and the third least.
static int victim_of(const char *settings) {
    int victim = -1;
    for (int block = 0; block < 3; block++) {
        const char *steps = FORMAT("r0 r512 r512 r512 r1024 r0 r0 r1536 r%d", block * BLOCK_PAGES);
        if (host_of(walk(steps, FORMAT("uvm.device_memory=6 %s", settings)))->paging.refetched_pages) {
            ck_assert_int_eq(victim, -1);
            victim = block;
        }
    }
    ck_assert_int_ge(victim, 0);
    return victim;
}

START_TEST(each_evictor_has_its_victim) {
    ck_assert_int_eq(victim_of(""), 0);
    ck_assert_int_eq(victim_of("uvm.eviction=lru"), 1);
    ck_assert_int_eq(victim_of("uvm.eviction=lfu"), 2);
    unsigned victims = 0;
    for (int seed = 1; seed <= 12; seed++)
        victims |= 1U << victim_of(FORMAT("uvm.eviction=random seed=%d", seed));
    ck_assert_uint_eq(victims, 7);
}
END_TEST

START_TEST(a_migration_renews_a_block_for_the_driver) {
    const char *full = "uvm.device_memory=4";
    ck_assert_uint_eq(host_of(walk("r0 r512 r256 r1024 r0", full))->paging.refetched_pages, 0);
    ck_assert_uint_eq(host_of(walk("r0 r512 r1 r1024 r0", full))->paging.refetched_pages, 16);
}
END_TEST

// Two blocks fit. The second prefetch of a moves nothing, yet makes b the one to leave for c.
START_TEST(a_prefetch_renews_a_block_that_is_already_there) {
    scratch_file("k.sass", "LDC.64 R2, c[0x0][0x210]\nLDG.E R0, [R2.64]\nEXIT\n");
    static const char *const LAUNCHES[][2] = {{"a", "a"}, {"b", "b"}, {"a", "a, c"}};
    const char *workload = "";
    for (int i = 0; i < COUNT_OF(LAUNCHES); i++)
        workload = FORMAT("%s[buffer %c]\ntype = u8\ncount = 2 MiB\nfill = const 1\nmanaged = yes\n"
                          "[kernel k%d]\ncode = k.sass\ngrid = 1\nblock = 1\nargs = %s\nprefetch = %s\n",
                          workload, 'a' + i, i, LAUNCHES[i][0], LAUNCHES[i][1]);
    Wsim *sim = run(workload, "uvm.device_memory=4");
    ck_assert_uint_eq(host_of(sim)->bytes[TO_DEVICE], 3 * BLOCK);
    ck_assert_uint_eq(host_of(sim)->paging.faults, 0);
}
END_TEST

TEST_GROUP(paging_policies, a_prefetch_renews_a_block_that_is_already_there,
           the_tree_doubles_what_a_scan_brings, the_tree_takes_the_largest_range_though_smaller_ones_fail,
           the_tree_does_not_cascade_within_a_batch, no_prefetcher_passes_the_end_of_a_buffer,
           the_others_bring_a_page_or_a_big_page, each_evictor_has_its_victim,
           a_migration_renews_a_block_for_the_driver)
