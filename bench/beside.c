// This wsim beside an older one, on the kernels of validate/kernels: timed, untimed and on several threads.
#include "base/system/process.h"
#include "bench/bench.h"
#include "front/result.h"
#include "front/setup.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RUNS = 3, FEW = 5 };

typedef enum { WAY_OLDER, WAY_TIMED, WAY_UNTIMED, WAY_THREADS, WAY_COUNT } Way;

typedef struct {
    const char *workload;
    double seconds[WAY_COUNT]; // the least, by the clock
    bool has_same_outputs, has_same_bytes;
} Kernel;

typedef struct {
    Arena *arena;
    const char *older, *threads, *scratch;
    LIST(Kernel) kernels;
    Error *error;
} Contest;

static Process command_of(const Contest *c, const Kernel *kernel, Way way) {
    Process process = {0};
    process_add(c->arena, &process,
                (const char *[]){way == WAY_OLDER ? c->older : "./wsim", "--mix", kernel->workload,
                                 "--threads", way == WAY_THREADS ? c->threads : "1",
                                 way == WAY_UNTIMED ? "--timing" : NULL, "none", NULL});
    return process;
}

static bool run_command(const Contest *c, Process process, Cost *cost) {
    *APPEND(c->arena, process.words) = NULL;
    return measure_program(c->arena, process.words.items, NULL, 0, cost, c->error);
}

// The ways take turns, so that each meets the same load.
static bool time_ways(const Contest *c, Kernel *kernel) {
    Cost costs[WAY_COUNT];
    for (int run = 0; run < RUNS; run++)
        for (Way way = 0; way < WAY_COUNT; way++) {
            if (!run_command(c, command_of(c, kernel, way), &costs[way]))
                return false;
            kernel->seconds[way] = fmin(run ? kernel->seconds[way] : INFINITY, costs[way].wall_seconds);
        }
    return true;
}

// Writes the JSON and the output buffers under names that begin with the way's number.
static bool keep_results(const Contest *c, const Kernel *kernel, const Store *store, Way way) {
    Process process = command_of(c, kernel, way);
    process_add(c->arena, &process,
                (const char *[]){"--json", arena_printf(c->arena, "%s/%d.json", c->scratch, way), NULL});
    EACH(buffer, store->buffers)
        if (buffer->output)
            process_add(c->arena, &process,
                        (const char *[]){"--dump",
                                         arena_printf(c->arena, "%s=%s/%d.%s.bin", buffer->name, c->scratch,
                                                      way, buffer->name),
                                         NULL});
    return run_command(c, process, &(Cost){0});
}

static bool are_same(const Contest *c, Way a, Way b, const char *suffix) {
    return are_same_files(c->arena, arena_printf(c->arena, "%s/%d.%s", c->scratch, a, suffix),
                          arena_printf(c->arena, "%s/%d.%s", c->scratch, b, suffix));
}

static bool compare_ways(const Contest *c, Kernel *kernel) {
    Wsim *sim;
    bool has_run = setup_load(&(Setup){0}, kernel->workload, &sim, c->error);
    for (Way way = 0; way < WAY_COUNT && has_run; way++)
        has_run = keep_results(c, kernel, &wsim_result(sim)->workload->store, way);
    if (has_run) {
        kernel->has_same_outputs = true;
        kernel->has_same_bytes = are_same(c, WAY_TIMED, WAY_THREADS, "json");
        EACH(buffer, wsim_result(sim)->workload->store.buffers) {
            const char *suffix = arena_printf(c->arena, "%s.bin", buffer->name);
            kernel->has_same_outputs &= !buffer->output || are_same(c, WAY_OLDER, WAY_UNTIMED, suffix);
            kernel->has_same_bytes &= !buffer->output || are_same(c, WAY_TIMED, WAY_THREADS, suffix);
        }
    }
    wsim_destroy(sim);
    return has_run;
}

static void print_speed_ups(const Kernel *kernels, int count) {
    for (Way way = WAY_TIMED; way < WAY_COUNT; way++) {
        double logs = 0;
        for (const Kernel *kernel = kernels; kernel < kernels + count; kernel++)
            logs += log(kernel->seconds[way == WAY_THREADS ? WAY_TIMED : WAY_OLDER] / kernel->seconds[way]);
        printf(" %8.2f", exp(logs / count));
    }
}

static int by_older_time(const void *a, const void *b) {
    double first = ((const Kernel *)a)->seconds[WAY_OLDER], second = ((const Kernel *)b)->seconds[WAY_OLDER];
    return (first < second) - (first > second);
}

static void print_means(Contest *c) {
    qsort(c->kernels.items, (size_t)c->kernels.count, sizeof(Kernel), by_older_time);
    printf("\n%-37s", arena_printf(c->arena, "Geometric mean of all %d", c->kernels.count));
    print_speed_ups(c->kernels.items, c->kernels.count);
    if (c->kernels.count > FEW) {
        printf("\n%-37s", arena_printf(c->arena, "Of the older one's %d slowest", FEW));
        print_speed_ups(c->kernels.items, FEW);
    }
    putchar('\n');
}

static bool compete(Contest *c, const glob_t *found) {
    const char *only = getenv("ONLY");
    printf("Speed-ups by the clock, the best of %d runs. Timed and untimed are over the older wsim, on one "
           "thread;\n%s threads are over one.\n\n%-28s %8s %8s %8s %8s\n",
           RUNS, c->threads, "kernel", "older, s", "timed", "untimed", "threads");
    for (char **path = found->gl_pathv; *path; path++) {
        // Its time is that of starting a process.
        if (text_ends_with(*path, "/empty.wl") || (only && !strstr(*path, only)))
            continue;
        Kernel *kernel = APPEND(c->arena, c->kernels);
        *kernel = (Kernel){.workload = *path};
        if (!time_ways(c, kernel) || !compare_ways(c, kernel))
            return false;
        printf("%-28s %8.3f", basename(*path), kernel->seconds[WAY_OLDER]);
        print_speed_ups(kernel, 1);
        printf("%s%s\n", kernel->has_same_outputs ? "" : "  the untimed outputs differ",
               kernel->has_same_bytes ? "" : "  the threads' result differs");
    }
    if (!c->kernels.count)
        return BAD_INPUT(c->error, (Origin){"ONLY", 0}, "no kernel's name holds '%s'", only);
    print_means(c);
    return true;
}

bool bench_beside(Arena *arena, const char *older, Error *error) {
    Contest c = {.arena = arena, .older = older, .error = error};
    Origin origin = {"make bench", 0};
    int threads;
    glob_t found;
    if (!read_threads(&threads, error))
        return false;
    c.threads = arena_printf(arena, "%d", threads);
    if (glob("validate/kernels/*.wl", 0, NULL, &found) != 0)
        return BAD_INPUT(error, origin, "there are no workloads in validate/kernels");
    bool done = scratch_create(arena, origin, &c.scratch, error);
    if (done) {
        done = compete(&c, &found);
        scratch_remove(c.scratch);
    }
    globfree(&found);
    return done;
}
