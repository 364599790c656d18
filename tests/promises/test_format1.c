// What users stored and wrote with format version 1 keeps working. The files in format1 were made by wsim at
// commit f650b07, or are from its manual, and never change.
#include "base/text/text.h"
#include "tests/support/simulate.h"

#define WSIM "\"$WSIM\" "
#define STORED_SWEEP WSIM "sweep --mix mix.wl --vary policy=gto,lrr --vary dram.latency=100,900 "

static void copy_stored_files(void) {
    output_of("cp -R \"$ROOT\"/tests/promises/format1/* .");
}

// An array is held to its first element. A null stood for a figure that was not modelled, and may now be a
// number.
static void assert_has_keys_of(json_t *old, json_t *now, const char *path) {
    ck_assert_msg(now && (json_typeof(now) == json_typeof(old) ||
                          (json_is_boolean(old) && json_is_boolean(now)) ||
                          (json_is_null(old) && json_is_number(now))),
                  "%s", path);
    const char *key;
    json_t *value;
    json_object_foreach(old, key, value)
        assert_has_keys_of(value, json_object_get(now, key), FORMAT("%s/%s", path, key));
    if (json_array_size(old))
        assert_has_keys_of(json_array_get(old, 0), json_array_get(now, 0), FORMAT("%s/0", path));
}

START_TEST(a_result_opens_and_its_keys_are_still_written) {
    copy_stored_files();
    json_t *now = json_parsed(output_of(WSIM "--mix mix.wl --policy gto --json - | tee now.json"));
    assert_has_keys_of(json_parsed(file_contents(scratch_path("result.json"), NULL)), now, "");
    const char *text = output_of(WSIM "compare result.json now.json");
    assert_contains(text, "result.json");
    assert_contains(text, "7,731");
}
END_TEST

START_TEST(a_whole_config_opens_and_gives_all_seeds_alike) {
    copy_stored_files();
    const char *mix = "[mix]\ncycles = 20k\nwarps = light_alu * 8\n";
    const char *config = FORMAT("config=%s", scratch_path("config.ini"));
    Wsim *sim = run(mix, config);
    ck_assert(wsim_result(sim)->config->fetch.phase_period > 1 &&
              !wsim_result(sim)->config->fetch.phase_noise);
    ck_assert_uint_eq(wsim_warp_instructions(sim),
                      wsim_warp_instructions(run(mix, FORMAT("%s seed=4", config))));
}
END_TEST

START_TEST(a_sweep_is_kept_from_others_and_can_be_run_again) {
    copy_stored_files();
    const char *old = file_contents(scratch_path("sweep.csv"), NULL);
    assert_fails(WSIM "sweep --mix mix.wl --vary policy=gto", 2, "another sweep");
    assert_fails(STORED_SWEEP "--gather", 2, "which --gather does not find");
    ck_assert(strcmp(file_contents(scratch_path("sweep.csv"), NULL), old) == 0);

    output_of(STORED_SWEEP);
    // New columns come before the last.
    const char *header = arena_copy(&test_arena, old, (size_t)(strstr(old, ",error") - old));
    ck_assert_msg(text_starts_with(file_contents(scratch_path("sweep.csv"), NULL), header),
                  "columns have moved");
    ck_assert_str_eq(output_of("grep -c ,ok, sweep.csv"), "4\n");
}
END_TEST

START_TEST(a_policys_source_builds_and_runs) {
    copy_stored_files();
    output_of("${CC:-cc} -Wall -Werror -shared -fPIC -I \"$ROOT\" -x c policy.c.txt -o fair.so");
    const char *mix = "[mix]\ncycles = 20000\nwarps = fast_independent_alu * 32\n";
    const char *policy = FORMAT("policy=%s fair.burst=4", scratch_path("fair.so"));
    size_t count;
    const uint32_t *steps = wsim_progress(run(mix, policy), &count);
    for (size_t warp = 1; warp < count; warp++)
        ck_assert_double_eq_tol(steps[warp], steps[0], 2.5);
    // Its state has room for 16 slots.
    assert_contains(refusal(mix, FORMAT("%s sm.subcores=2", policy)), "add --set sm.warp_slots=16");
    run(mix, FORMAT("%s sm.subcores=2 sm.warp_slots=16", policy));
}
END_TEST

TEST_GROUP(format1, a_result_opens_and_its_keys_are_still_written,
           a_whole_config_opens_and_gives_all_seeds_alike, a_sweep_is_kept_from_others_and_can_be_run_again,
           a_policys_source_builds_and_runs)
