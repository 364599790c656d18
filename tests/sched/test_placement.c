// Where each placement sends blocks: by hand through the dispatcher, and against an H100's record.
#include "sim/chip/dispatcher.h"
#include "tests/support/simulate.h"

#include <stdlib.h>

static Dispatcher dispatcher;
static Launch launch;
static StreamJob job = {.launch = &launch};
static Grid *grid;

static void start(const char *placement, const char *settings, int capacity, uint32_t blocks) {
    const Config *config =
        config_with(FORMAT("launch.rotates=no placement.policy=%s %s", placement, settings));
    launch = (Launch){.grid = {blocks, 1, 1}, .occupancy.blocks = capacity};
    dispatcher_create(&dispatcher, &test_arena, config, cluster_groups(&test_arena, config), 0, 0);
    grid = dispatcher_add_stream(&dispatcher);
    grid->job = &job;
    dispatcher_open(&dispatcher, grid, 0);
}

// The SMs of all the blocks that can be sent now.
static const char *sends(void) {
    const char *sms = "";
    SmCommands outbox = {0};
    while (dispatcher_next(&dispatcher) != NEVER)
        dispatcher_send(&dispatcher, &outbox);
    EACH(start, outbox)
        sms = FORMAT("%s%d", sms, start->sm);
    return sms;
}

// A block ends in each of these SMs, whose blocks have then done 2.5 times the work of the busiest.
static const char *sends_after(const char *ends) {
    for (; *ends; ends++)
        dispatcher_take_end(
            &dispatcher, grid,
            &(BlockEnd){.launch = &launch, .sm = *ends - '0', .work = {.total = 250, .most = 100}});
    return sends();
}

START_TEST(round_robin_takes_turns_and_most_room_evens_out) {
    start("round_robin", "gpu.sms=3", 3, 13);
    ck_assert_str_eq(sends(), "012012012");
    ck_assert_str_eq(sends_after("02221"), "0122");
    start("most_room", "gpu.sms=3", 3, 13);
    ck_assert_str_eq(sends(), "012012012");
    ck_assert_str_eq(sends_after("02221"), "2201");
}
END_TEST

START_TEST(lazy_lets_an_sm_run_down_to_its_limit) {
    start("lazy", "gpu.sms=2", 4, 100);
    ck_assert_str_eq(sends(), "01010101");
    ck_assert_str_eq(sends_after("00"), "");
    ck_assert_str_eq(sends_after("0"), "0");
    ck_assert_str_eq(sends_after("1111"), "11");
    // The next launch, on an empty chip, starts without a limit.
    for (int block = 0; block < 4; block++)
        dispatcher_take_end(&dispatcher, grid,
                            &(BlockEnd){.launch = &launch, .sm = block % 2, .work = {1, 1}});
    dispatcher_open(&dispatcher, grid, 0);
    ck_assert_str_eq(sends(), "01010101");
}
END_TEST

START_TEST(paired_waits_for_room_for_two) {
    start("paired", "gpu.sms=2", 3, 7);
    ck_assert_str_eq(sends(), "0011");
    ck_assert_str_eq(sends_after("1"), "110"); // the last has no partner to wait for
    start("paired", "gpu.sms=2", 1, 7);
    ck_assert_str_eq(sends(), "01");
}
END_TEST

START_TEST(h100_fits_its_order_to_the_chip) {
    start("h100", "gpu.sms=5 placement.tpc_order=1,9,0,1", 4, 10);
    ck_assert_str_eq(sends(), "2301234014");
    assert_contains(refusal("[mix]\nwarps = idle\n", "placement.tpc_order=1,-1"), "out of range");
}
END_TEST

START_TEST(h100_repeats_the_record) {
    const uint32_t *sms = buffer_of(
        run("tests/sched/cases/meet.wl", "vars.blocks=528 placement.policy=h100 sm.blocks=10"), "sms");
    char *text = file_contents("validate/placement/placement.csv", NULL);
    text_next_line(&text);
    int block = 0;
    for (char *line; (line = text_next_line(&text)) && *line; block++)
        ck_assert_uint_eq(sms[block], strtoul(line + strcspn(line, ",") + 1, NULL, 10));
    ck_assert_int_eq(block, 528);
}
END_TEST

// Which of the lone TPCs comes first changes from launch to launch, so the first eight blocks are left out.
START_TEST(h100_spreads_a_small_grid_as_the_record_does) {
    char *text = file_contents("validate/placement/grids.csv", NULL);
    text_next_line(&text);
    int compared = 0;
    for (char *line; (line = text_next_line(&text)) && *line;) {
        uint32_t blocks = (uint32_t)strtoul(line, &line, 10);
        const uint32_t *sms =
            buffer_of(run("tests/sched/cases/meet.wl", FORMAT("vars.blocks=%u", blocks)), "sms");
        for (uint32_t block = 0; block < MIN(blocks, 100); block++) {
            unsigned long sm = strtoul(line + 1, &line, 10);
            ck_assert_msg(block < 8 ? sms[block] >= 124 : sms[block] == sm || blocks > 132, "block %u of %u",
                          block, blocks);
            compared++;
        }
    }
    ck_assert_int_gt(compared, 300);
}
END_TEST

START_TEST(as_many_clusters_fit_as_on_the_h100) {
    char *text = file_contents("validate/placement/clusters.csv", NULL);
    text_next_line(&text);
    for (char *line; (line = text_next_line(&text)) && *line;) {
        Launch clustered = {.cluster = {(uint32_t)strtoul(line, &line, 10), 1, 1}};
        clustered.occupancy.blocks = (int)strtol(line + 1, &line, 10);
        ck_assert_int_eq(launch_resident_clusters(&clustered, config_with("")), strtol(line + 1, NULL, 10));
    }
}
END_TEST

START_TEST(blocks_that_fill_the_chip_can_wait_for_one_another) {
    for (const BlockPolicy *const *placement = PLACEMENTS; *placement; placement++) {
        const char *settings =
            FORMAT("gpu.sms=4 sm.blocks=3 engine.cycle_limit=1e5 placement.policy=%s", (*placement)->name);
        ck_assert_uint_eq(*(uint32_t *)buffer_of(run("tests/sched/cases/meet.wl", settings), "arrived"), 12);
    }
}
END_TEST

// Independent multiply-adds: one warp keeps its scheduler busy.
static const Figures *run_arithmetic(const char *placement) {
    const char *code = "";
    for (int i = 0; i < 400; i++)
        code = FORMAT("%sFFMA R%d, R8, R9, RZ\n", code, i % 8);
    scratch_file("k.sass", FORMAT("%sEXIT\n", code));
    const char *settings = FORMAT("gpu.sms=1 sm.blocks=8 policy=gto placement.policy=%s", placement);
    return &wsim_result(run("[kernel k]\ncode = k.sass\ngrid = 100\nblock = 128\n", settings))->total;
}

static double resident_blocks(const Figures *figures) {
    return (double)figures->counters[COUNT_RESIDENT_CYCLES] /
           (double)figures->counters[COUNT_SM_ACTIVE_CYCLES] / 4;
}

START_TEST(lazy_finds_that_few_blocks_keep_an_sm_busy) {
    ck_assert_double_gt(resident_blocks(run_arithmetic("round_robin")), 6);
    ck_assert_double_lt(resident_blocks(run_arithmetic("lazy")), 3);
}
END_TEST

TEST_GROUP(placement, round_robin_takes_turns_and_most_room_evens_out, lazy_lets_an_sm_run_down_to_its_limit,
           paired_waits_for_room_for_two, h100_fits_its_order_to_the_chip, h100_repeats_the_record,
           h100_spreads_a_small_grid_as_the_record_does, as_many_clusters_fit_as_on_the_h100,
           blocks_that_fill_the_chip_can_wait_for_one_another, lazy_finds_that_few_blocks_keep_an_sm_busy)
