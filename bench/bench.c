#include "bench/bench.h"

#include "base/bits.h"
#include "base/system/parallel.h"
#include "base/text/expression.h"

#include <stdlib.h>

enum { DEFAULT_THREAD_LIMIT = 16 };

bool read_variable(const char *name, int *value, Error *error) {
    IniEntry entry = {name, getenv(name), {"make bench", 0}, NULL};
    int64_t number = *value;
    bool read =
        !entry.value || expression_evaluate(entry.value, &entry, NULL, (Range){1, 1 << 20}, &number, error);
    *value = (int)number;
    return read;
}

bool read_threads(int *threads, Error *error) {
    *threads = MIN(processor_count(), DEFAULT_THREAD_LIMIT);
    return read_variable("THREADS", threads, error);
}

static bool run_chosen(Arena *arena, Error *error) {
    const char *older = getenv("OLDER_WSIM"), *paths = getenv("PROGRAMS");
    if (getenv("PEER") || getenv("PEER_CONFIG"))
        return bench_peer(arena, error);
    if (getenv("LARGE"))
        return bench_threads(arena, error);
    if (!older && !paths)
        return bench_speed(arena, error);
    if (older && !bench_beside(arena, older, error))
        return false;
    if (older && paths)
        putchar('\n');
    return !paths || bench_sampling(arena, paths, error);
}

int main(int argc, char **argv) {
    if (argc == 4)
        return perform_task(argv + 1);
    Arena arena = {0};
    Error error;
    setvbuf(stdout, NULL, _IOLBF, 0);
    bool done = run_chosen(&arena, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.text);
    arena_free(&arena);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
