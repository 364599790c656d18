// The program as a user meets it: options, outputs and exit statuses.
#include "tests/support/simulate.h"

#define SHORT_MIX "\"$WSIM\" --mix \"$ROOT/workloads/mixed.wl\" --set mix.cycles=5k "
#define REDUCE "\"$WSIM\" --mix \"$ROOT/tests/sim/cases/reduce.wl\" "

START_TEST(help_version_and_policies) {
    assert_contains(output_of("\"$WSIM\" --help"), "--dump BUFFER=FILE");
    assert_contains(output_of("\"$WSIM\" inspect -h"), "Usage:");
    ck_assert_str_eq(output_of("\"$WSIM\" --version"), "wsim " WSIM_VERSION "\n");
    const char *listed = FORMAT("\n%s", output_of("\"$WSIM\" --policy list"));
    for (const Policy *const *policy = POLICIES; *policy; policy++)
        assert_contains(listed, FORMAT("\n%s ", (*policy)->name));
}
END_TEST

START_TEST(the_report_has_each_part) {
    static const char *const OF_A_MIX[] = {"Progress by role", "Progress by warp", "scheduler 3",
                                           "long_scoreboard", "The run is limited by"};
    static const char *const OF_KERNELS[] = {"limited by warp slots", "Launches", "branch efficiency",
                                             "warp splits", "Instructions at which"};
    const char *mix = output_of(SHORT_MIX), *kernels = output_of(REDUCE "--set kernel.reduce.repeat=2");
    for (int i = 0; i < COUNT_OF(OF_A_MIX); i++)
        assert_contains(mix, OF_A_MIX[i]);
    for (int i = 0; i < COUNT_OF(OF_KERNELS); i++)
        assert_contains(kernels, OF_KERNELS[i]);
    ck_assert(!strstr(mix, "nan") && !strstr(kernels, "nan"));
}
END_TEST

START_TEST(json_is_alone_on_standard_output_and_adds_up) {
    const char *text = output_of(SHORT_MIX "--json - --policy gto --seed 7 --set l2.size=1MiB");
    json_t *root = json_parsed(text), *instruction;
    ck_assert_double_eq(number_at(root, "format"), 1);
    ck_assert_double_eq(number_at(root, "seed"), 7);
    ck_assert_double_eq(number_at(root, "config/l2/size"), 1 << 20);
    ck_assert_double_eq(number_at(root, "stalls/selected"), 1);
    ck_assert_str_eq(json_string_value(json_at(root, "policy")), "gto");
    ck_assert_uint_eq(json_array_size(json_at(root, "progress")), 16);
    double executed = 0;
    size_t i;
    json_array_foreach(json_at(root, "instructions"), i, instruction)
        executed += number_at(instruction, "executed");
    ck_assert_double_eq(executed, number_at(root, "warp_instructions"));

    output_of(SHORT_MIX "--json out.json --policy gto --seed 7 --set l2.size=1MiB --threads 3");
    ck_assert(strcmp(file_contents(scratch_path("out.json"), NULL), text) == 0);
}
END_TEST

START_TEST(dump_writes_a_buffers_bytes) {
    output_of("\"$WSIM\" run --mix \"$ROOT/tests/sim/cases/reduce.wl\" --set vars.blocks=2 "
              "--dump 'total=my total' --dump in=in.bin");
    size_t size;
    ck_assert_uint_eq(*(uint32_t *)file_contents(scratch_path("my total"), &size), 256 * 255 / 2);
    ck_assert_uint_eq(size, 4);
    ck_assert_uint_eq(((uint32_t *)file_contents(scratch_path("in.bin"), &size))[255], 255);
    ck_assert_uint_eq(size, 1024);
}
END_TEST

START_TEST(bad_usage_has_status_2) {
    static const char *const CASES[][2] = {
        {"\"$WSIM\"", "name a workload"},
        {"\"$WSIM\" --mixx a.wl", "the nearest is '--mix'"},
        {"\"$WSIM\" --mix", "--mix needs a value"},
        {"\"$WSIM\" a.wl", "--mix a.wl"},
        {"\"$WSIM\" inspcet", "the nearest is 'inspect'"},
        {"\"$WSIM\" --mix gone.wl", "cannot open 'gone.wl'"},
        {"\"$WSIM\" keys --set mix.cycles=1", "only the config's keys"},
        {REDUCE "--seed x", "--seed"},
        {REDUCE "--dump totl=x", "unknown buffer 'totl'; the nearest is 'total'"},
        {REDUCE "--dump total", "BUFFER=FILE"},
        {REDUCE "--json - --dump total=-", "only one output"},
        {REDUCE "--json nowhere/x", "nowhere/x: cannot write"},
        {REDUCE "--set kernel.reduce.gird=1", "the nearest is 'grid'"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_fails(CASES[i][0], 2, CASES[i][1]);
}
END_TEST

START_TEST(a_failed_run_has_status_1_and_leaves_old_outputs) {
    scratch_file("out.json", "old");
    assert_fails(REDUCE "--set buffer.in.count=10 --json out.json", 1, "outside every buffer");
    ck_assert_str_eq(output_of("cat out.json; ls"), "oldout.json\n");
}
END_TEST

START_TEST(keys_prints_a_config_that_changes_nothing) {
    const char *keys = output_of("\"$WSIM\" keys --set gpu.sms=7 | tee all.ini");
    assert_contains(keys, "\nsms = 7 ");
    ck_assert(strcmp(output_of("\"$WSIM\" keys --config all.ini"), keys) == 0);
}
END_TEST

TEST_GROUP(run, help_version_and_policies, the_report_has_each_part,
           json_is_alone_on_standard_output_and_adds_up, dump_writes_a_buffers_bytes, bad_usage_has_status_2,
           a_failed_run_has_status_1_and_leaves_old_outputs, keys_prints_a_config_that_changes_nothing)
