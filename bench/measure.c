// What a process costs.
#include "base/text/file.h"
#include "bench/bench.h"
#include "front/setup.h"

#include <errno.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { RUNS = 3, SHOWN_BYTES = 1500 };

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static double wall_clock(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// Returns an errno.
static int start(const char *const *words, const char *folder, FILE *output, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder ? folder : ".");
    int failure = posix_spawnp(child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool measure_program(Arena *arena, const char *const *words, const char *folder, int limit, Cost *cost,
                     Error *error) {
    Origin origin = {words[0], 0};
    FILE *output = tmpfile();
    pid_t child = 0;
    int status = 0, failure = output ? 0 : errno;
    struct rusage usage = {0};
    double began = wall_clock();
    if (output && !(failure = start(words, folder, output, &child))) {
        if (limit)
            prlimit(child, RLIMIT_CPU, &(struct rlimit){(rlim_t)limit, (rlim_t)limit}, NULL);
        failure = wait4(child, &status, 0, &usage) < 0 ? errno : 0;
    }
    *cost = (Cost){.processor_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                   .wall_seconds = wall_clock() - began,
                   .peak_mib = (double)usage.ru_maxrss / 1024};
    cost->timed_out = limit && WIFSIGNALED(status) && cost->processor_seconds > 0.99 * limit;
    bool ran = output && !failure && fseek(output, 0, SEEK_SET) == 0 &&
               text_read_stream(arena, output, "its output", origin, &cost->output, error);
    if (output)
        fclose(output);
    if (!ran)
        return failure ? BAD_INPUT(error, origin, "cannot run: %s", strerror(failure)) : false;
    size_t length = strlen(cost->output);
    return !status || cost->timed_out ||
           RUN_FAILED(error, origin, "it failed:\n%s", cost->output + length - MIN(length, SHOWN_BYTES));
}

bool are_same_files(Arena *arena, const char *a, const char *b) {
    return measure_program(arena, (const char *[]){"cmp", a, b, NULL}, NULL, 0, &(Cost){0}, &(Error){0});
}

double number_after(const char *text, const char *key) {
    const char *last = NULL;
    for (const char *at = text; (at = strstr(at, key)); at++)
        last = at;
    return last ? strtod(last + strlen(key), NULL) : NAN;
}

// A descriptor that counts from now on, or -1.
static int open_counter(void) {
    struct perf_event_attr event = {.type = PERF_TYPE_HARDWARE,
                                    .size = sizeof event,
                                    .config = PERF_COUNT_HW_INSTRUCTIONS,
                                    .inherit = true,
                                    .exclude_kernel = true,
                                    .exclude_hv = true};
    return (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, 0);
}

static uint64_t touched_bytes(const Store *store) {
    uint64_t pages = 0;
    for (uint64_t page = 0; page < store->span / FILL_PAGE_BYTES; page++)
        pages += store->pages[page] == PAGE_FILLED;
    return pages * FILL_PAGE_BYTES;
}

int perform_task(char **fields) {
    int counter = open_counter();
    Arena arena = {0};
    Setup setup = {.settings = text_words(&arena, fields[1], "|"), .seed = DEFAULT_SEED};
    Wsim *sim;
    Error error;
    bool done = text_ends_with(fields[0], ".wl") ? setup_load(&setup, fields[0], &sim, &error)
                                                 : setup_load_trace(&setup, fields[0], NULL, &sim, &error);
    wsim_set_threads(sim, (int)strtol(fields[2], NULL, 10));
    done = done && wsim_succeeded(sim, wsim_run(sim), &error);
    uint64_t host = 0;
    if (counter < 0 || read(counter, &host, sizeof host) != sizeof host)
        host = 0;
    if (done)
        printf("warp: %" PRIu64 " cycles: %" PRId64 " host: %" PRIu64 " touched: %" PRIu64 "\n",
               wsim_warp_instructions(sim), wsim_cycles(sim), host,
               touched_bytes(&wsim_result(sim)->workload->store));
    else
        puts(error.text);
    wsim_destroy(sim);
    arena_free(&arena);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

#define TASK_WORDS(arena, task) \
    program_invocation_name, (task)->file, (task)->settings, arena_printf(arena, "%d", (task)->threads), NULL

bool measure_task(Arena *arena, const Task *task, Measured *measured, Error *error) {
    Cost *best = &measured->cost, cost;
    *best = (Cost){.processor_seconds = INFINITY, .wall_seconds = INFINITY};
    for (int run = 0; run < RUNS; run++) {
        if (!measure_program(arena, (const char *[]){TASK_WORDS(arena, task)}, NULL, 0, &cost, error))
            return false;
        best->processor_seconds = fmin(best->processor_seconds, cost.processor_seconds);
        best->wall_seconds = fmin(best->wall_seconds, cost.wall_seconds);
        best->peak_mib = fmax(best->peak_mib, cost.peak_mib);
    }
    measured->warp_instructions = (uint64_t)number_after(cost.output, "warp:");
    measured->cycles = (uint64_t)number_after(cost.output, "cycles:");
    measured->host_instructions = (uint64_t)number_after(cost.output, "host:");
    measured->buffer_mib = number_after(cost.output, "touched:") / (1 << 20);
    return true;
}

bool measure_with_valgrind(Arena *arena, const Task *task, uint64_t *host_instructions, Error *error) {
    const char *words[] = {"valgrind",
                           "-q",
                           "--tool=cachegrind",
                           "--cache-sim=no",
                           "--cachegrind-out-file=/dev/stdout",
                           TASK_WORDS(arena, task)};
    Cost cost;
    if (!measure_program(arena, words, NULL, 0, &cost, error))
        return false;
    double count = number_after(cost.output, "\nsummary:");
    *host_instructions = count > 0 ? (uint64_t)count : 0;
    return true;
}
