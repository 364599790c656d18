// Copies, explicit prefetches and host.buffers.
#include "tests/uvm/walk.h"

#include <stdlib.h>

#define REDUCE "tests/sim/cases/reduce.wl"

static double microseconds_of_copy(long bytes, const char *direction) {
    scratch_file("k.sass", "EXIT\n");
    Wsim *sim = run(FORMAT("[buffer data]\ntype = u8\ncount = %ld\ncopy = %s\n"
                           "[kernel k]\ncode = k.sass\ngrid = 1\nblock = 32\n",
                           bytes, direction),
                    "");
    return (double)(host_of(sim)->elapsed - wsim_cycles(sim)) / wsim_result(sim)->config->gpu.clock;
}

START_TEST(copies_are_within_a_tenth_of_the_h100s) {
    int rows = 0;
    for (char *at = strchr(file_contents("validate/system/host_link.csv", NULL), '\n'); at[1]; rows++) {
        long bytes = strtol(at, &at, 10);
        double in = strtod(at + 1, &at), out = strtod(at + 1, &at);
        ck_assert_double_eq_tol(microseconds_of_copy(bytes, "in"), in, in / 10);
        ck_assert_double_eq_tol(microseconds_of_copy(bytes, "out"), out, out / 10);
        at = strchr(at, '\n');
    }
    ck_assert_int_eq(rows, 15);
}
END_TEST

enum { ALL_IN = 2000 + 4 * BLOCK_PAGES * 1000, ALL_OUT = 3000 + 4 * BLOCK_PAGES * 1000, WINDOW = 200 };

static Cycle outside_launches(const char *settings) {
    Wsim *sim = walk("w0", FORMAT("launch.block_latency=200 %s", settings));
    return host_of(sim)->elapsed - wsim_cycles(sim);
}

START_TEST(each_mode_pays_for_the_way_in_and_for_the_outputs_way_back) {
    ck_assert_int_eq(outside_launches("host.buffers=copied"), ALL_IN);
    ck_assert_int_eq(outside_launches("host.buffers=copied buffer.data.output=yes"), ALL_IN + ALL_OUT);
    ck_assert_int_eq(outside_launches("host.buffers=prefetched buffer.data.output=yes"),
                     WINDOW + ALL_IN + ALL_OUT);
    ck_assert_int_eq(outside_launches("host.buffers=managed"), 0);
    ck_assert_int_eq(outside_launches("host.buffers=managed buffer.data.output=yes"), 3000 + 16 * 1000);
}
END_TEST

START_TEST(a_prefetch_comes_before_its_launch_and_moves_only_what_is_missing) {
    ck_assert_int_eq(outside_launches("kernel.walk.prefetch=data kernel.walk.repeat=3"), WINDOW + ALL_IN);
    Wsim *sim = walk("r0 r600 w2047", "kernel.walk.prefetch=data");
    ck_assert(host_of(sim)->paging.faults == 0 && host_of(sim)->paging.prefetched_pages == 4 * BLOCK_PAGES);
    ck_assert_int_eq(wsim_cycles(sim), wsim_cycles(walk("r0 r600 w2047", "buffer.data.managed=no")));
}
END_TEST

START_TEST(a_stream_waits_for_its_prefetch_before_it_submits) {
    Wsim *sim = walk("r0", "kernel.walk.prefetch=data kernel.walk.arrival=5000 launch.block_latency=200");
    ck_assert_int_eq(wsim_result(sim)->jobs.items->submitted, 5000 + 2 * WINDOW + ALL_IN);
    ck_assert_uint_eq(host_of(sim)->paging.faults, 0);
}
END_TEST

START_TEST(oversubscription_is_the_footprint_over_the_memory) {
    Wsim *sim =
        walk("r0", "buffer.data.count=10*1024*1024 uvm.oversubscription=1.25 host.buffers=prefetched");
    ck_assert_int_eq(wsim_result(sim)->workload->managed_room, 4 * BLOCK);
    ck_assert_uint_eq(host_of(sim)->paging.evictions, 2); // for the fifth block, and for the first again
    ck_assert_uint_eq(host_of(walk("r0", "uvm.oversubscription=1 host.buffers=prefetched"))->paging.evictions,
                      0);
}
END_TEST

START_TEST(mistakes_are_refused_or_warned_of) {
    assert_contains(refusal(REDUCE, "host.buffers=managed uvm.oversubscription=2"),
                    "room for a VA block of 20 KiB");
    assert_contains(refusal(REDUCE, "buffer.in.managed=yes buffer.in.copy=in"),
                    "'copy' is for a plain buffer");
    assert_contains(refusal(REDUCE, "kernel.reduce.prefetch=totl"), "total");
    assert_contains(refusal(REDUCE, "buffer.in.preferred=cpu"), "host");
    assert_contains(refusal(REDUCE, "uvm.page=12288"), "'page' must be a power of two");
    assert_contains(refusal(REDUCE, "uvm.va_block=32768"), "uvm.va_block must be at least uvm.big_page");
    assert_contains(
        refusal(REDUCE,
                "host.buffers=managed buffer.in.count=2147483648 uvm.big_page=4096 uvm.va_block=4096"),
        "raise uvm.va_block");
    assert_contains(wsim_warning(load("workloads/mixed.wl", "host.buffers=managed"), 0),
                    "the workload has no [buffer]");
    assert_contains(wsim_warning(load(REDUCE, "buffer.in.read_mostly=yes"), 0), "has no effect");
    assert_contains(wsim_warning(load(REDUCE, "kernel.reduce.prefetch=in"), 0), "has no effect");
    assert_contains(wsim_warning(load(REDUCE, "uvm.oversubscription=2"), 0), "no buffer is managed");
}
END_TEST

TEST_GROUP(host, copies_are_within_a_tenth_of_the_h100s,
           each_mode_pays_for_the_way_in_and_for_the_outputs_way_back,
           a_prefetch_comes_before_its_launch_and_moves_only_what_is_missing,
           a_stream_waits_for_its_prefetch_before_it_submits,
           oversubscription_is_the_footprint_over_the_memory, mistakes_are_refused_or_warned_of)
