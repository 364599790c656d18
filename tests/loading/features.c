#include "tests/loading/features.h"

#include <unistd.h>

const char *packed_listing(const char *name, int form) {
    const char *path = scratch_path(FORMAT("%s.%s.sass", name, form ? "nvdisasm" : "elf"));
    if (access(path, F_OK) != 0)
        output_of("tar -xJf \"$ROOT/tests/loading/listings.tar.xz\"");
    return path;
}

const char *one_block(const char *code, const char *function) {
    return FORMAT("[buffer out]\ntype = i32\ncount = %d\n"
                  "[kernel k]\ncode = %s\nfunction = %s\ngrid = 1\nblock = %d\nargs = out\n",
                  THREADS, code, function, THREADS);
}

const int *values_of(const char *code, const char *function, const char *settings) {
    return buffer_of(run(one_block(code, function), settings), "out");
}

enum { PERIOD = 8 };

// Thread t leaves cycle[t % PERIOD] + slope * t, where the slope is that of its parity.
typedef struct {
    const char *kernel, *more_args;
    int cycle[PERIOD], slope[2];
} Feature;

#define EIGHT ", {i32:10, i32:20, i32:30, i32:40, i32:50, i32:60, i32:70, i32:80}"
#define TWICE(...) \
    { __VA_ARGS__, __VA_ARGS__ }
#define ALL(value) TWICE(value, value, value, value)

static void assert_values(const char *code, const char *settings, const Feature *features, int count) {
    const char *workload = "";
    for (const Feature *f = features; f < features + count; f++)
        workload = FORMAT("%s[buffer %s]\ntype = i32\ncount = %d\n"
                          "[kernel %s]\ncode = %s\ngrid = 1\nblock = %d\nshared = 256\nargs = %s%s\n",
                          workload, f->kernel, THREADS, f->kernel, code, THREADS, f->kernel, f->more_args);
    Wsim *sim = run(workload, settings);
    for (const Feature *f = features; f < features + count; f++) {
        const int *out = buffer_of(sim, f->kernel);
        for (int t = 0; t < THREADS; t++)
            ck_assert_msg(out[t] == f->cycle[t % PERIOD] + f->slope[t % 2] * t, "%s: %s gives thread %d %d",
                          code, f->kernel, t, out[t]);
    }
}

void assert_features_work(const char *code, const char *settings) {
    const Feature features[] = {
        {"grid_constant", EIGHT, {10, 20, 30, 40, 50, 60, 70, 80}, {0, 0}},
        {"either", EIGHT, {10, 20, 30, 40, 50, 60, 70, 80}, {0, 0}},
        {"long_parameters", FORMAT(", {i32:4%s}", repeated(1200, ", i32:0")), ALL(8), {0, 0}},
        {"spaces", EIGHT, TWICE(0, 1, 2, 2), {0, 0}},
        {"constant_pointer", "", TWICE(11, 12, 13, 14), {0, 0}},
        {"variables", "", TWICE(105, 116, 127, 138), {0, 0}},
        {"recursion", "", {0, 1, 1, 2, 3, 5, 8, 13}, {0, 0}},
        {"function_pointers", "", TWICE(1, 0, 1, 0), {1, 2}},
        {"virtual_calls", "", TWICE(0, 5, 0, 5), {1, 1}},
        {"jump_table", "", {1, 9, 13, 8, 11, 5, 24, 3}, {0, 0}},
        {"shared_variables", "", ALL(1163), {-1, -1}},
        {"stack_allocation", ", i32:64", ALL(0), {3, 3}},
        {"large_tile", "", ALL(63 * 64 / 2), {0, 0}},
        {"grid_barrier", "", ALL(1), {1, 1}},
        {"driver_calls", ", i32:0", ALL(1), {0, 0}},
    };
    assert_values(code, settings, features, COUNT_OF(features));
}

void assert_debug_build_works(const char *code, const char *settings) {
    static const Feature FEATURES[] = {{"call", "", ALL(0), {2, 2}},
                                       {"variable", "", TWICE(10, 20, 30, 40), {0, 0}},
                                       {"constant", "", TWICE(1, 2, 3, 4), {0, 0}}};
    assert_values(code, settings, FEATURES, COUNT_OF(FEATURES));
}
