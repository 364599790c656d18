// make bench. Each run is a process of its own, so that it starts cold and its memory is its own; loading
// counts, as it does for a user. Variables given to make arrive here in the environment.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "base/text/text.h"

#include <stdint.h>

typedef struct {
    double processor_seconds, wall_seconds, peak_mib;
    bool timed_out;
    char *output; // both of its streams
} Cost;

// One simulation.
typedef struct {
    const char *file;     // a workload, or a list of traces
    const char *settings; // divided by '|'
    int threads;
} Task;

typedef struct {
    Cost cost;
    uint64_t warp_instructions, cycles;
    uint64_t host_instructions; // 0 where the machine has no counters
    double buffer_mib;          // of the pages that it touched
} Measured;

// measure.c
// Runs a program in `folder`, or here, for at most `limit` seconds of processor time unless that is 0.
bool measure_program(Arena *arena, const char *const *words, const char *folder, int limit, Cost *cost,
                     Error *error);
// The least times of a few runs, and the most memory.
bool measure_task(Arena *arena, const Task *task, Measured *measured, Error *error);
// Counts the CPU's instructions without its counters, and slowly.
bool measure_with_valgrind(Arena *arena, const Task *task, uint64_t *host_instructions, Error *error);
// What those two start: this program again, with a task's three fields as arguments.
int perform_task(char **fields);

bool are_same_files(Arena *arena, const char *a, const char *b);
// The number that follows the last `key` in the text, or NaN.
double number_after(const char *text, const char *key);
// Leaves `*value` as it is when the variable is not set.
bool read_variable(const char *name, int *value, Error *error);
bool read_threads(int *threads, Error *error);

// Each is in the file of its name. `older` is a program, and `paths` are divided by spaces.
bool bench_beside(Arena *arena, const char *older, Error *error);
bool bench_sampling(Arena *arena, const char *paths, Error *error);
bool bench_speed(Arena *arena, Error *error);
bool bench_peer(Arena *arena, Error *error);
bool bench_threads(Arena *arena, Error *error);

#endif
