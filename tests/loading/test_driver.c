// What the driver supplies and demands: constant bank 0, special registers, attributes and occupancy.
#include "base/text/csv_table.h"
#include "tests/loading/features.h"

#include <stdlib.h>

static CsvTable h100_record(const char *name) {
    CsvTable table = {0};
    ck_assert(csv_table_read(&test_arena, FORMAT("validate/driver/%s.csv", name), (Origin){0}, &table,
                             &(Error){0}));
    ck_assert_int_gt(table.count, 1);
    return table;
}

static int number_in(const CsvRow *row, int column) {
    return (int)strtol(row_cell(row, column), NULL, 10);
}

static const Occupancy *occupancy_of(const char *workload, const char *settings) {
    return &wsim_result(load(workload, settings))->workload->launches.items->occupancy;
}

START_TEST(special_registers_hold_what_the_h100s_do) {
    enum { KERNEL, SHARED, FIRST_REGISTER };
    CsvTable table = h100_record("registers");
    // The rest point at the grid barrier. The H100's launch was not a cooperative one, and wsim's are.
    int end = row_column(table.items, "envreg1");
    ck_assert_int_gt(end, FIRST_REGISTER);
    for (const CsvRow *row = table.items + 1; row < table.items + table.count; row++)
        for (int form = 0; form < FORM_COUNT; form++) {
            const int *out = values_of(
                packed_listing("registers", form), row_cell(row, KERNEL),
                FORMAT("kernel.k.grid=3 kernel.k.block=32 kernel.k.shared=%d", number_in(row, SHARED)));
            for (int column = FIRST_REGISTER; column < end; column++)
                ck_assert_msg(out[column - FIRST_REGISTER] == number_in(row, column), "line %d: %%%s is %d",
                              row->origin.line, row_cell(table.items, column), out[column - FIRST_REGISTER]);
        }
}
END_TEST

START_TEST(occupancy_is_that_of_the_h100s_driver) {
    enum { BARRIERS, REGISTERS, PERCENT, BLOCK, SHARED, BLOCKS };
    CsvTable table = h100_record("occupancy");
    for (const CsvRow *row = table.items + 1; row < table.items + table.count; row++) {
        scratch_file("k.sass", FORMAT("BAR.SYNC 0x%x, 0x20\nEXIT\n", number_in(row, BARRIERS) - 1));
        const char *workload =
            FORMAT("[kernel k]\ncode = k.sass\ngrid = 1\nblock = %s\nshared = %s\nregisters = %s\n",
                   row_cell(row, BLOCK), row_cell(row, SHARED), row_cell(row, REGISTERS));
        int percent = number_in(row, PERCENT);
        int blocks =
            occupancy_of(workload, percent < 0 ? "" : FORMAT("kernel.k.carve_out=%d%%", percent))->blocks;
        ck_assert_msg(blocks == number_in(row, BLOCKS), "line %d: %d blocks", row->origin.line, blocks);
    }
}
END_TEST

START_TEST(barriers_limit_the_blocks_from_sm_90_on) {
    for (int form = 0; form < FORM_COUNT; form++) {
        const char *workload = one_block(packed_listing("attributes", form), "last_barrier");
        ck_assert_int_eq(occupancy_of(workload, "")->blocks, 64 / 16);
        ck_assert_int_eq(occupancy_of(workload, "")->limited_by, LIMIT_BARRIERS);
        ck_assert_int_eq(occupancy_of(workload, "config=sm80.ini")->blocks, 32);
    }
}
END_TEST

START_TEST(a_word_that_is_not_known_stops_the_run_when_it_is_read) {
    assert_contains(failure(one_block(packed_listing("attributes", 0), "grid_id"), ""),
                    "c[0x0][0x30] is %gridid, whose value wsim does not know");
    const char *workload = "[kernel k]\ncode = k.sass\ngrid = 1\nblock = 32\n";
    static const char *const READS[] = {"MOV R0, c[0x0][0x1f0]", "LDC R0, c[0x0][0x1f0]",
                                        "ULDC UR4, c[0x0][0x1f0]", "MOV R2, 0x1f0\nLDC R0, c[0x0][R2]"};
    for (int i = 0; i < COUNT_OF(READS); i++) {
        scratch_file("k.sass", FORMAT("%s\nEXIT\n", READS[i]));
        assert_contains(failure(workload, ""), "c[0x0][0x1f0] is a word of the driver's");
        scratch_file("k.sass", FORMAT("EXIT\n%s\nEXIT\n", READS[i]));
        run(workload, "");
    }
}
END_TEST

START_TEST(a_launch_keeps_to_its_bounds) {
    for (int form = 0; form < FORM_COUNT; form++) {
        const char *code = packed_listing("attributes", form);
        ck_assert_int_eq(*values_of(code, "bounded", ""), THREADS);
        ck_assert_int_eq(*values_of(code, "bounded", "kernel.k.block=8,8"), 8);
        assert_contains(refusal(one_block(code, "bounded"), "kernel.k.block=13,5"),
                        "at most 64 threads a block (__launch_bounds__, EIATTR_MAX_THREADS)");
    }
}
END_TEST

START_TEST(a_cluster_has_the_shape_of_its_kernel) {
    for (int form = 0; form < FORM_COUNT; form++) {
        const char *code = packed_listing("attributes", form);
        ck_assert_int_eq(*values_of(code, "pairs", "kernel.k.grid=4") / 10, 2);
        assert_contains(refusal(one_block(code, "pairs"), "kernel.k.grid=3"), "do not divide its grid");
        assert_contains(refusal(one_block(code, "pairs"), "kernel.k.grid=4 kernel.k.cluster=4"),
                        "EIATTR_CTA_PER_CLUSTER");
        ck_assert_int_eq(*values_of(code, "singles", "kernel.k.grid=4"), 10);
        ck_assert_int_eq(*values_of(code, "unclustered", "kernel.k.grid=4"), 10);
    }
}
END_TEST

START_TEST(an_attribute_that_is_not_modelled_or_not_known_is_named) {
    static const char *const NAMES[] = {"EIATTR_BLOCKS_ARE_CLUSTERS", "EIATTR_OF_TOMORROW"};
    for (int form = 0; form < FORM_COUNT; form++)
        for (int i = 0; i < COUNT_OF(NAMES); i++) {
            output_of(
                FORMAT("sed s/EIATTR_SW_WAR/%s/ '%s' >k.sass", NAMES[i], packed_listing("attributes", form)));
            assert_contains(refusal(one_block("k.sass", "bounded"), ""), NAMES[i]);
        }
}
END_TEST

START_TEST(a_stack_is_as_large_as_its_kernel_states) {
    for (int form = 0; form < FORM_COUNT; form++) {
        const char *code = packed_listing("attributes", form);
        ck_assert_int_eq(values_of(code, "large_frame", "")[9], 990);
        assert_contains(failure(one_block(code, "large_frame"), "kernel.k.stack=1024"),
                        "below the end of its stack of 1024 bytes");
    }
}
END_TEST

START_TEST(a_kernel_calls_the_drivers_functions) {
    for (int form = 0; form < FORM_COUNT; form++) {
        const char *workload = one_block(packed_listing("features_90", form), "driver_calls");
        Wsim *sim = run(workload, "kernel.k.args=out,i32:1 kernel.k.block=40 buffer.out.fill=iota");
        const char *numbers = "";
        for (int thread = 0; thread < 40; thread++)
            numbers = FORMAT("%s%d", numbers, thread);
        // The second warp's eight numbers may come first.
        ck_assert_uint_eq(strlen(wsim_result(sim)->printed), strlen(numbers));
        assert_contains(wsim_result(sim)->printed, numbers + strlen(numbers) - 16);
        assert_contains(failure(workload, "kernel.k.args=out,i32:2"),
                        "block: [0,0,0], thread: [5,0,0] Assertion `which != 2` failed.");
        ck_assert_int_eq(*(int *)buffer_of(run(workload, "kernel.k.args=out,i32:3"), "out"), 0);
        assert_contains(failure(one_block(packed_listing("child", form), "parent"), ""),
                        "launches from a kernel are not modelled");
    }
}
END_TEST

TEST_GROUP(driver, special_registers_hold_what_the_h100s_do, occupancy_is_that_of_the_h100s_driver,
           barriers_limit_the_blocks_from_sm_90_on, a_word_that_is_not_known_stops_the_run_when_it_is_read,
           a_launch_keeps_to_its_bounds, a_cluster_has_the_shape_of_its_kernel,
           an_attribute_that_is_not_modelled_or_not_known_is_named, a_stack_is_as_large_as_its_kernel_states,
           a_kernel_calls_the_drivers_functions)
