// wsim capture, on the simulated GPU with a mock of CUPTI.
#include "tests/support/simulate.h"
#include "tests/support/toolkit.h"

#include <glob.h>

static bool can_capture(void) {
    glob_t found;
    bool is_built = glob("build/stand-ins/*/capture/libwsim-capture.so", 0, NULL, &found) == 0;
    globfree(&found);
    return is_built && has_toolkit();
}

static void build(const char *source) {
    output_of(
        FORMAT("cd \"$ROOT\"/tests/capture && nvcc -arch=sm_90 -cudart shared %s -o \"$OLDPWD\"/program && "
               "nvcc -arch=sm_90 -cubin %s -o \"$OLDPWD\"/program.cubin && "
               "nvcc -shared -Xcompiler -fPIC -cudart none cupti.cpp -o \"$OLDPWD\"/mock.so",
               source, source));
}

// `before` goes before the program, in its shell. The outer wsim stands for the GPU.
static Finished capture(const char *options, const char *before) {
    return shell(FORMAT("XDG_CACHE_HOME=\"$PWD/cache\" MOCK_CUBIN=program.cubin "
                        "ASAN_OPTIONS=verify_asan_link_order=0 \"$WSIM\" exec -- \"$WSIM\" capture %s -- "
                        "sh -c '%s LD_PRELOAD=./mock.so ./program'",
                        options, before));
}

static const char *kernels_in(const char *folder) {
    return output_of(FORMAT("\"$WSIM\" inspect %s | awk 'NR > 2 { printf \"%%s \", $NF }'", folder));
}

// A graph that ran twice would leave other numbers.
START_TEST(every_form_of_launch_is_captured_and_replays_exactly) {
    build("forms.cu");
    Finished outcome = capture("-o all", "");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_str_eq(outcome.out, "131 100 131: cudaSuccess\n");
    assert_contains(outcome.err, "all holds 7 launches of 5 kernels, in ");
    assert_contains(output_of("PATH=/none \"$WSIM\" --mix all"), "7 exact, 0 close, 0 different, 0 failed");
    assert_contains(capture("-o all", "").err, "a capture takes a new folder");
}
END_TEST

START_TEST(launches_are_chosen_by_name_range_and_count) {
    build("forms.cu");
    capture("-o named --kernel add --skip 1", "");
    ck_assert_str_eq(kernels_in("named"), "add ");
    assert_contains(output_of("\"$WSIM\" inspect named"), " 96 ");
    capture("-o ranged --range plain --each 1", "");
    ck_assert_str_eq(kernels_in("ranged"), "fill follow ");
    Finished counted = capture("-o counted --count 4", "");
    ck_assert_str_eq(counted.out, "131 100 131: cudaSuccess\n");
    ck_assert_str_eq(kernels_in("counted"), "fill fill follow add ");
    Finished none = capture("-o none --kernel absent", "");
    ck_assert_int_eq(none.status, 1);
    assert_contains(none.err, "has made no such launch");
}
END_TEST

// A limit on a file's size stands for the full disk.
START_TEST(a_full_disk_keeps_the_launches_so_far) {
    build("forms.cu");
    Finished outcome = capture("-o full", "trap \"\" XFSZ; ulimit -f 4;");
    ck_assert_str_eq(outcome.out, "131 100 131: cudaSuccess\n");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "the capture stops here, and the program goes on: cannot write");
    Finished replay = shell("\"$WSIM\" --mix full");
    ck_assert_int_eq(replay.status, 0);
    assert_contains(replay.err, "this capture stopped before its program did");
    assert_contains(replay.out, " exact, 0 close, 0 different, 0 failed");
}
END_TEST

static json_t *replay_repeats(const char *kernel, const char *timing) {
    return json_parsed(
        output_of(FORMAT("\"$WSIM\" --mix repeats --timing %s --kernel %s --json -", timing, kernel)));
}

static int skipped_launches(const char *kernel) {
    json_t *outputs = json_at(replay_repeats(kernel, "sampled"), "capture/outputs");
    return (int)json_integer_value(json_object_get(outputs, "skipped"));
}

START_TEST(a_sampled_replay_skips_only_what_has_kept_to_its_work) {
    build("repeats.cu");
    ck_assert_int_eq(capture("-o repeats", "").status, 0);
    ck_assert_int_ge(skipped_launches("steady"), 15);
    ck_assert_int_eq(skipped_launches("growing"), 0);
    ck_assert_int_eq(skipped_launches("flagged"), 0);
    ck_assert_int_ge(skipped_launches("spilled"), 15);
    ck_assert_int_ge(skipped_launches("aligned"), 10);
    double exact = json_number_value(json_at(replay_repeats("ranged", "exact"), "cycles"));
    ck_assert_double_eq_tol(json_number_value(json_at(replay_repeats("ranged", "sampled"), "cycles")), exact,
                            0.02 * exact);
}
END_TEST

OPTIONAL_TEST_GROUP(capture, can_capture, "a toolkit with CUPTI and NVTX, and " TOOLKIT_NEEDS,
                    every_form_of_launch_is_captured_and_replays_exactly,
                    launches_are_chosen_by_name_range_and_count, a_full_disk_keeps_the_launches_so_far,
                    a_sampled_replay_skips_only_what_has_kept_to_its_work)
