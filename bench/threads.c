// Large kernels on one thread and on many, by the clock.
#include "base/bits.h"
#include "base/system/process.h"
#include "bench/bench.h"

#include <math.h>

typedef struct {
    const char *name, *workload, *settings; // divided by '|'
} LargeKernel;

#define KERNEL(file, settings) \
    { file, "validate/kernels/" file ".wl", settings }

// Each takes some seconds on one thread.
static const LargeKernel KERNELS[] = {
    KERNEL("matmul_tiled", "buffer.a.count=768 * 768|buffer.b.count=768 * 768|buffer.c.count=768 * 768|"
                           "kernel.matmul_tiled.grid=48, 48|kernel.matmul_tiled.args=a, b, c, i32:768"),
    KERNEL("transcendental",
           "buffer.in.count=1081344|buffer.out.count=1081344|kernel.transcendental.grid=4224|"
           "kernel.transcendental.args=in, out, i32:1081344"),
    KERNEL("reduce_tree", "buffer.in.count=12582912|buffer.out.count=49152|kernel.reduce_tree.grid=49152"),
    KERNEL("stencil2d", "buffer.in.count=16777216|buffer.out.count=16777216|kernel.stencil2d.grid=128, 512|"
                        "kernel.stencil2d.args=in, out, i32:4096"),
    KERNEL("gather_dram", "buffer.index.count=8388608|buffer.out.count=8388608|kernel.gather.grid=32768"),
    {"gemm", "validate/tensor/gemm.wl", "vars.depth=4096"},
};

typedef struct {
    Arena *arena;
    const char *scratch;
    int threads;
    Error *error;
} Bench;

static const char *result_path(const Bench *b, int threads) {
    return arena_printf(b->arena, "%s/%d.json", b->scratch, threads);
}

// A JSON result hashes the outputs on one thread, so the run that is timed writes none.
static bool run_kernel(const Bench *b, const LargeKernel *kernel, int threads, bool writes_json, Cost *cost) {
    Process wsim = {0};
    process_add(b->arena, &wsim,
                (const char *[]){"./wsim", "--mix", kernel->workload, "--threads",
                                 arena_printf(b->arena, "%d", threads), writes_json ? "--json" : NULL,
                                 result_path(b, threads), NULL});
    TextList settings = text_words(b->arena, kernel->settings, "|");
    EACH(setting, settings)
        process_add(b->arena, &wsim, (const char *[]){"--set", *setting, NULL});
    *APPEND(b->arena, wsim.words) = NULL;
    return measure_program(b->arena, wsim.words.items, NULL, 0, cost, b->error);
}

static bool time_kernel(const Bench *b, const LargeKernel *kernel, int threads, double *seconds) {
    Cost cost;
    if (!run_kernel(b, kernel, threads, true, &cost) || !run_kernel(b, kernel, threads, false, &cost))
        return false;
    *seconds = cost.wall_seconds;
    return true;
}

// The JSON holds the digests of the outputs too.
static bool has_same_result(const Bench *b) {
    return are_same_files(b->arena, result_path(b, 1), result_path(b, b->threads));
}

static bool print_table(const Bench *b) {
    double logs = 0;
    printf("By the clock, on one thread and on %d.\n\n%-16s %8s %8s %8s\n", b->threads, "kernel", "one, s",
           "all, s", "speed-up");
    for (const LargeKernel *kernel = KERNELS; kernel < KERNELS + COUNT_OF(KERNELS); kernel++) {
        double one, all;
        if (!time_kernel(b, kernel, 1, &one) || !time_kernel(b, kernel, b->threads, &all))
            return false;
        logs += log(one / all);
        printf("%-16s %8.2f %8.2f %8.1f  %s\n", kernel->name, one, all, one / all,
               has_same_result(b) ? "the same bytes" : "the results differ");
    }
    printf("%-34s %8.1f\n", "geometric mean", exp(logs / COUNT_OF(KERNELS)));
    return true;
}

bool bench_threads(Arena *arena, Error *error) {
    Bench b = {.arena = arena, .error = error};
    if (!read_threads(&b.threads, error) ||
        !scratch_create(arena, (Origin){"make bench", 0}, &b.scratch, error))
        return false;
    bool done = print_table(&b);
    scratch_remove(b.scratch);
    return done;
}
