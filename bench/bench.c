#include "bench/bench.h"

#include "base/text/expression.h"

#include <stdlib.h>

bool read_variable(const char *name, int *value, Error *error) {
    IniEntry entry = {name, getenv(name), {"make bench", 0}, NULL};
    int64_t number = *value;
    bool read =
        !entry.value || expression_evaluate(entry.value, &entry, NULL, (Range){1, 1 << 20}, &number, error);
    *value = (int)number;
    return read;
}

int main(int argc, char **argv) {
    if (argc == 4)
        return perform_task(argv + 1);
    Arena arena = {0};
    Error error;
    setvbuf(stdout, NULL, _IOLBF, 0);
    bool done =
        getenv("PEER") || getenv("PEER_CONFIG") ? bench_peer(&arena, &error) : bench_speed(&arena, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.text);
    arena_free(&arena);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
