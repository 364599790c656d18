// Replaying tests/capture/forms, the capture of forms.cu on an H100. It needs no toolkit.
#include "front/capture/capture.h"
#include "tests/support/shell.h"

#include <math.h>

#define FORMS "\"$ROOT\"/tests/capture/forms"
#define RUN "PATH=/none \"$WSIM\" --mix "

static const char *launches_of(const char *options) {
    return output_of(FORMAT(
        RUN FORMS " %s --json - | sed -n 's/.*\"launch\": \\([0-9]*\\).*/\\1/p' | tr -d '\\n'", options));
}

START_TEST(all_launches_give_the_outputs_of_the_gpu) {
    const char *report = output_of(RUN FORMS);
    assert_contains(report, "7 exact, 0 close, 0 different, 0 failed");
    assert_contains(report, " 3  plain\n");
    assert_contains(report, " 1  plain/inner\n");
}
END_TEST

START_TEST(keys_choose_the_launches) {
    ck_assert_str_eq(launches_of("--set capture.launches=2-4"), "234");
    ck_assert_str_eq(launches_of("--kernel add"), "34");
    ck_assert_str_eq(launches_of("--set capture.range=inner"), "2");
    assert_fails(RUN FORMS " --set capture.range=inn", 2, "no launch is of that kernel and in that range");
    assert_fails(RUN FORMS " --set capture.launches=7", 2, "numbered from 0 to 6");
    assert_fails(RUN FORMS " --set capture.launches=3-1", 2, "takes a number, or two");
    assert_fails(RUN FORMS " --config sm80.ini", 2, "captured on an sm_90");
    assert_fails("\"$WSIM\" export-trace --out t --mix " FORMS, 2, "a capture cannot be written as traces");
    assert_fails(RUN "mixed.wl --set capture.kernel=add", 2, "this is for a capture");
}
END_TEST

START_TEST(trials_leave_the_outputs_as_they_are) {
    const char *report = output_of(RUN FORMS " --explain");
    assert_contains(report, "7 exact, 0 close");
    assert_contains(report, "a cure makes the kernel ");
}
END_TEST

// Launch 4 adds to what launch 3 and two copies have left.
START_TEST(a_launch_runs_alone_from_its_own_memory) {
    assert_contains(output_of(RUN FORMS " --set capture.launches=4"), "1 exact, 0 close");
}
END_TEST

START_TEST(kernels_side_by_side_give_the_same_bytes) {
    output_of(
        RUN FORMS " --cache-control all --threads 1 --json one.json >/dev/null && " //
        RUN FORMS " --cache-control all --threads 7 --json many.json >/dev/null && cmp one.json many.json");
    ck_assert_str_eq(launches_of("--cache-control all"), "0123456");
}
END_TEST

START_TEST(sweep_and_compare_take_a_capture) {
    output_of("\"$WSIM\" sweep --mix " FORMS " --cache-control all --vary capture.launches=0..2 --csv s.csv");
    ck_assert_str_eq(output_of("wc -l <s.csv"), "4\n");
    output_of(RUN FORMS " --json a.json && " RUN FORMS " --set crossbar.latency=400 --json b.json");
    assert_contains(output_of("\"$WSIM\" compare a.json b.json"), "follow");
}
END_TEST

START_TEST(validate_holds_each_launch_against_its_profile) {
    const char *report = output_of("PATH=/none \"$WSIM\" validate " FORMS " --no-plots");
    assert_contains(report, "2 follow");
    assert_contains(report, "error of the sum");
    assert_contains(report, "7 of 7");
    assert_fails("cp -R " FORMS " c && rm c/profile.json && \"$WSIM\" validate c", 2,
                 "make it with --profile");
}
END_TEST

static void assert_refused(const char *damage, const char *message) {
    assert_fails(FORMAT("rm -rf c && cp -R " FORMS " c && %s && " RUN "c", damage), 2, message);
}

#define SPOIL(file, at) "printf '\\377\\1' | dd of=c/" file " bs=1 seek=" at " conv=notrunc status=none"

START_TEST(a_cut_or_damaged_capture_is_refused) {
    assert_refused("truncate -s -1 c/pages.zst", "c/pages.zst: this has been cut");
    assert_refused("truncate -s -1 c/launches.jsonl", "c/launches.jsonl: this has been cut");
    assert_refused("truncate -s -1 c/code/1.cubin.zst", "c/code/1.cubin.zst: this capture is damaged");
    assert_refused("rm c/capture.json", "cannot open 'c/capture.json'");
    assert_refused("sed -i 's/\"format\": 1/\"format\": 2/' c/capture.json", "has format 2");
    assert_refused(SPOIL("launches.jsonl", "100"), "does not have the checksum");
    assert_refused(SPOIL("pages.zst", "12"), "the page at byte 0 of pages.zst has changed");
    assert_refused(SPOIL("code/0.sass.zst", "40"), "c/code/0.sass.zst: this capture is damaged");
}
END_TEST

START_TEST(bytes_beyond_the_last_whole_launch_do_no_harm) {
    assert_contains(
        output_of("cp -R " FORMS " c && echo '{\"kern' | tee -a c/pages.zst >>c/launches.jsonl && " RUN "c"),
        "7 exact");
}
END_TEST

// Changes the index, and gives the header its new checksum.
static Finished replay_with(const char *edit) {
    return shell(FORMAT(
        "cp -R " FORMS " c && sed -i '%s' c/launches.jsonl && "
        "sed -i \"s/[0-9a-f]\\{64\\}/$(sha256sum <c/launches.jsonl | cut -c-64)/\" c/capture.json && " RUN
        "c",
        edit));
}

START_TEST(other_outputs_are_told) {
    Finished outcome = replay_with("s/0a000000\"/0b000000\"/"); // launch 3 adds 11, and not 10
    ck_assert_int_eq(outcome.status, 0);
    assert_contains(outcome.out, "6 exact, 0 close, 1 different, 0 failed");
    assert_contains(outcome.err, "c: launch 3: warning: its outputs differ from the GPU's");
}
END_TEST

START_TEST(an_allocation_is_first_listed_in_full) {
    Finished outcome = replay_with("s/:1024\\(.*memory\":\\[\\)/:10\\11,/"); // the stack gives up two bytes
    ck_assert_int_eq(outcome.status, 2);
    assert_contains(outcome.err, "an allocation that is new has only its address");
}
END_TEST

START_TEST(a_launch_that_fails_leaves_the_others_to_run) {
    Finished outcome =
        replay_with("s/[0-9a-f]\\{16\\}0a000000\"/00000000000000000a000000\"/"); // a null pointer
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.out, "6 exact, 0 close, 0 different, 1 failed");
    assert_contains(outcome.err, "c: launch 3: ");
}
END_TEST

enum { FLOATS = 128, CHANGED = 70 };

// One value among others of about its size is multiplied by the factor.
static Verdict verdict_with(float factor, bool as_bfloat) {
    float floats[2][FLOATS];
    uint16_t halves[2][FLOATS];
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < FLOATS; i++) {
            floats[side][i] = (1 + (float)i / 777) * (side && i == CHANGED ? factor : 1);
            memcpy(&halves[side][i], (char *)&floats[side][i] + 2, 2);
        }
    size_t at = 0;
    Verdict verdict =
        as_bfloat ? compare_outputs((uint8_t *)halves[1], (uint8_t *)halves[0], sizeof halves[0], &at)
                  : compare_outputs((uint8_t *)floats[1], (uint8_t *)floats[0], sizeof floats[0], &at);
    ck_assert_uint_eq(at / (as_bfloat ? 2 : 4), verdict == OUTPUTS_EXACT ? 0 : CHANGED);
    return verdict;
}

START_TEST(only_rounding_is_close) {
    ck_assert_int_eq(verdict_with(1, false), OUTPUTS_EXACT);
    ck_assert_int_eq(verdict_with(1.00001F, false), OUTPUTS_CLOSE);
    ck_assert_int_eq(verdict_with(1.1F, false), OUTPUTS_DIFFERENT);
    ck_assert_int_eq(verdict_with(NAN, false), OUTPUTS_DIFFERENT);
    ck_assert_int_eq(verdict_with(1.008F, true), OUTPUTS_CLOSE);
    ck_assert_int_eq(verdict_with(-1, true), OUTPUTS_DIFFERENT);
    ck_assert_int_eq(verdict_with(2, true), OUTPUTS_DIFFERENT);
    uint32_t counts[2][2] = {{100001, 100002}, {100001, 100003}};
    ck_assert_int_eq(
        compare_outputs((uint8_t *)counts[0], (uint8_t *)counts[1], sizeof counts[0], &(size_t){0}),
        OUTPUTS_DIFFERENT);
}
END_TEST

// The first word is a float, and the others are pairs of bfloat16.
static Verdict verdict_beside_pairs(uint32_t steps) {
    uint32_t words[2][FLOATS];
    for (uint32_t i = 0; i < FLOATS; i++)
        words[0][i] = words[1][i] = i ? 0x3f803f80 + i : 0x40a27f00;
    words[1][0] += steps;
    return compare_outputs((uint8_t *)words[1], (uint8_t *)words[0], sizeof words[0], &(size_t){0});
}

START_TEST(a_float_beside_older_pairs_may_differ_in_its_last_bits) {
    ck_assert_int_eq(verdict_beside_pairs(8), OUTPUTS_CLOSE);
    ck_assert_int_eq(verdict_beside_pairs(9), OUTPUTS_DIFFERENT);
}
END_TEST

TEST_GROUP(captures, trials_leave_the_outputs_as_they_are, validate_holds_each_launch_against_its_profile,
           all_launches_give_the_outputs_of_the_gpu, keys_choose_the_launches,
           a_launch_runs_alone_from_its_own_memory, kernels_side_by_side_give_the_same_bytes,
           sweep_and_compare_take_a_capture, a_cut_or_damaged_capture_is_refused,
           bytes_beyond_the_last_whole_launch_do_no_harm, other_outputs_are_told,
           an_allocation_is_first_listed_in_full, a_launch_that_fails_leaves_the_others_to_run,
           only_rounding_is_close, a_float_beside_older_pairs_may_differ_in_its_last_bits)
