// Streams, contexts and preemption, on kernels that sleep for round times.
#include "base/text/csv_table.h"
#include "report/sharing/sharing.h"
#include "tests/support/simulate.h"

#include <stdlib.h>

// A microsecond is 1,000 cycles. A block's start and exit add less than SLACK to its sleep.
#define ROUND                                                                                           \
    "gpu.sms=1 gpu.clock=1000 gpu.reference_clock=1000 launch.overhead=1000 preemption.switch_time=10 " \
    "preemption.time_slice=100 "                                                                        \
    "preemption.warp_state=0 preemption.bandwidth=1e12 preemption.warp_rate=1e12 "
enum { SLACK = 2 };
#define assert_near(cycles, microseconds) \
    ck_assert_double_eq_tol((cycles) / 1000.0, (microseconds) + SLACK, SLACK + 0.01)

// Half an SM's warp slots.
static const char *sleeper(const char *name, int blocks, int microseconds, const char *keys) {
    scratch_file(FORMAT("%s.sass", name), FORMAT("NANOSLEEP %d\nEXIT\n", 1000 * microseconds));
    return FORMAT("[kernel %s]\ncode = %s.sass\ngrid = %d\nblock = 1024\nregisters = 32\n%s\n", name, name,
                  blocks, keys);
}

static json_t *sharing_of(const char *first, const char *second, const char *settings) {
    return json_at(json_of(run(FORMAT("%s%s", first, second), FORMAT(ROUND "%s", settings))), "sharing");
}

START_TEST(streams_share_an_sm_as_far_as_it_has_room) {
    json_t *both = sharing_of(sleeper("a", 1, 100, ""), sleeper("b", 1, 100, "stream = other"), "");
    assert_near(number_at(both, "launches/1/ended"), 100);
    ck_assert_double_eq_tol(number_at(both, "stp"), 2, 0.02);
    // The second waits for the first's last block to be out, and then for room.
    json_t *queued = sharing_of(sleeper("a", 3, 100, ""), sleeper("b", 1, 100, "stream = other"), "");
    assert_near(number_at(queued, "launches/1/began"), 100);
    ck_assert_double_eq_tol(number_at(queued, "antt"), (1 + 2) / 2.0, 0.03);
    ck_assert_double_eq_tol(number_at(queued, "stp"), 1 + 0.5, 0.03);
    ck_assert_double_eq_tol(number_at(queued, "fairness"), 0.5, 0.02);
    json_t *wide =
        sharing_of(sleeper("a", 1, 100, ""), sleeper("b", 1, 100, "stream = other"), "kernel.b.registers=40");
    assert_near(number_at(wide, "launches/1/began"), 100);
}
END_TEST

START_TEST(a_streams_priority_reorders_only_blocks_that_wait) {
    for (int priority = 0; priority < 2; priority++) {
        json_t *s =
            sharing_of(sleeper("a", 4, 100, ""), sleeper("b", 1, 10, "stream = other\narrival = 50 us"),
                       FORMAT("kernel.b.priority=%d", priority));
        assert_near(number_at(s, "launches/1/began"), priority ? 100 : 200);
        ck_assert_double_eq(number_at(s, "preemptions"), 0);
    }
}
END_TEST

START_TEST(each_mechanism_has_its_latency) {
    // Two waves of 100 us, and a request after 30. A sleep goes on while its block is saved.
    static const struct {
        const char *mechanism;
        int latency, end, saved, flushed;
    } CASES[] = {{"idle", 170, 200, 0, 0},
                 {"block", 70, 100 + 25 + 100, 0, 0},
                 {"instruction", 0, 200, 2, 0},
                 {"flush", 0, 30 + 25 + 200, 0, 2}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        json_t *s =
            sharing_of(sleeper("a", 4, 100, ""),
                       sleeper("b", 1, 4, "context = other\npriority = 1\narrival = 30000\ndeadline = 50us"),
                       FORMAT("preemption.mechanism=%s", CASES[i].mechanism));
        assert_near(number_at(s, "worst_latency"), CASES[i].latency);
        assert_near(number_at(s, "launches/0/ended"), CASES[i].end);
        ck_assert_double_eq(number_at(s, "saved_blocks"), CASES[i].saved);
        ck_assert_double_eq(number_at(s, "flushed_blocks"), CASES[i].flushed);
        ck_assert_double_eq(number_at(s, "deadlines_missed"), CASES[i].latency > 50);
    }
}
END_TEST

START_TEST(saving_takes_longer_with_more_state) {
    // 32 warps of 4 KiB and 32 KiB of shared memory: 16 us for the chip's 160 KiB, and 5 for each warp's 5.
    json_t *s = sharing_of(sleeper("a", 1, 300, "shared = 31 KiB"), sleeper("b", 1, 4, "context = other"),
                           "preemption.bandwidth=10240 preemption.warp_rate=1024");
    ck_assert_double_eq(number_at(s, "saved_bytes"), 160 << 10);
    ck_assert_double_eq(number_at(s, "switches/0/requested"), 100000);
    ck_assert_double_eq(number_at(s, "switches/0/freed") - number_at(s, "switches/0/stopped"), 21000);
    ck_assert_double_eq(number_at(s, "switches/1/resumed") - number_at(s, "switches/1/freed"), 10000 + 21000);
}
END_TEST

START_TEST(a_late_frame_delays_the_next_and_both_count_from_their_arrival) {
    json_t *s = sharing_of(sleeper("a", 1, 150, "period = 0.1 ms\nrepeat = 2"), "", "");
    assert_near(number_at(s, "streams/0/worst_turnaround"), 200);
    ck_assert_double_eq(number_at(s, "deadlines_missed"), 2);
    // Waiting for an arrival does not count against the cycle limit.
    s = sharing_of("[vars]\nwait = 2\n", sleeper("a", 1, 1, "arrival = wait s"), "");
    ck_assert_double_eq(number_at(s, "launches/0/released"), 2e9);
}
END_TEST

START_TEST(a_block_that_changes_what_it_read_is_not_flushed) {
    const char *urgent = sleeper("b", 1, 1, "context = other\npriority = 1\narrival = 30 us");
    scratch_file(
        "add.sass",
        "LDC.64 R2, c[0x0][0x210]\nLDC.64 R4, c[0x0][0x218]\nLDG.E R0, [R2.64]\nIADD3 R0, R0, 0x1, RZ\n"
        "STG.E [R4.64], R0\nNANOSLEEP 100000\nEXIT\n");
    for (int in_place = 0; in_place < 2; in_place++) {
        Wsim *sim = run(FORMAT("[buffer x]\ntype = u32\ncount = 1\n[buffer y]\ntype = u32\ncount = 1\n"
                               "[kernel add]\ncode = add.sass\ngrid = 1\nblock = 1\nargs = %s, y\n%s",
                               in_place ? "y" : "x", urgent),
                        ROUND "preemption.mechanism=flush");
        ck_assert_double_eq(number_at(json_of(sim), "sharing/flushed_blocks"), !in_place);
        ck_assert_uint_eq(*(uint32_t *)buffer_of(sim, "y"), 1);
    }
}
END_TEST

START_TEST(bad_times_and_names_are_refused) {
    static const char *const CASES[][2] = {{"period = 0", "period: 0 is out of range"},
                                           {"arrival = -1 ms", "arrival"},
                                           {"arrival = 1e9 s", "must be from 0"},
                                           {"deadline = 3 weeks", "weeks"},
                                           {"stream =", "needs a name"},
                                           {"priority = high", "high"}};
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(refusal(sleeper("a", 1, 1, CASES[i][0]), ""), CASES[i][1]);
}
END_TEST

START_TEST(the_report_and_the_gantt_chart_name_each_stream) {
    scratch_file("a.wl", FORMAT("%s%s", sleeper("a", 1, 3000, "context = it's 5%"),
                                sleeper("b", 1, 1, "context = other\ndeadline = 1 ms")));
    assert_contains(output_of("\"$WSIM\" --mix a.wl --gantt g.svg"), "1 preemption by 'instruction'");
    const char *chart = file_contents(scratch_path("g.svg"), NULL);
    assert_contains(chart, "it's 5%");
    assert_contains(chart, "deadline missed");
    assert_fails("\"$WSIM\" --mix mixed.wl --gantt g.svg", 2, "one after another");
}
END_TEST

START_TEST(slices_and_switches_take_the_h100s_time) {
    scratch_file("spin.sass", "NANOSLEEP 10000000\nEXIT\n");
    CsvTable table = {0};
    Error error;
    ck_assert(csv_table_read(&test_arena, "validate/system/time_slice.csv", (Origin){0}, &table, &error));
    ck_assert_int_eq(table.count, 9);
    for (const CsvRow *row = table.items + 1; row < table.items + table.count; row++) {
#define CELL(name) row_cell(row, row_column(table.items, name))
        const char *shape = FORMAT("code = spin.sass\ngrid = %s\nblock = %s\nshared = %s\nregisters = 18\n",
                                   CELL("blocks"), CELL("threads"), CELL("shared_bytes"));
        Wsim *sim =
            run(FORMAT("[kernel a]\n%s[kernel b]\ncontext = b\n%s", shape, shape), "preemption.solo_runs=no");
        const Switch *change = wsim_result(sim)->schedule.switches.items + 1;
        double clock = wsim_result(sim)->config->gpu.clock;
        double ran = (double)(change[1].stopped - change->resumed) / clock,
               took = (double)(change->resumed - change->stopped) / clock;
        ck_assert_double_eq_tol(ran / strtod(CELL("ran_us"), NULL), 1, 0.1);
        ck_assert_double_eq_tol(took / strtod(CELL("switch_us"), NULL), 1, 0.1);
        wsim_destroy(sim);
    }
}
END_TEST

TEST_GROUP(sharing, streams_share_an_sm_as_far_as_it_has_room,
           a_streams_priority_reorders_only_blocks_that_wait, each_mechanism_has_its_latency,
           saving_takes_longer_with_more_state,
           a_late_frame_delays_the_next_and_both_count_from_their_arrival,
           a_block_that_changes_what_it_read_is_not_flushed, bad_times_and_names_are_refused,
           the_report_and_the_gantt_chart_name_each_stream, slices_and_switches_take_the_h100s_time)
