// Runs workloads through the library, and looks at their results.
#ifndef TESTS_SUPPORT_SIMULATE_H
#define TESTS_SUPPORT_SIMULATE_H

#include "front/result.h"
#include "tests/support/shell.h"

#include <jansson.h>

// A `workload` that holds a newline is the text of one, saved as a.wl. `settings` are what --set takes,
// divided by spaces, and also policy=NAME, seed=N, threads=N and config=FILE.
WsimStatus try_load(const char *workload, const char *settings, Wsim **sim);
Wsim *load(const char *workload, const char *settings);
Wsim *run(const char *workload, const char *settings);
// The message with which loading fails, or running.
const char *refusal(const char *workload, const char *settings);
const char *failure(const char *workload, const char *settings);
const Config *config_with(const char *settings);

void *buffer_of(Wsim *sim, const char *name);
char *json_text_of(const Wsim *sim);
json_t *json_of(const Wsim *sim);
json_t *json_parsed(const char *text);
// `path` is keys and indices divided by slashes.
json_t *json_at(json_t *root, const char *path);
double number_at(json_t *root, const char *path);

// `what` is for the message.
void assert_same_buffer(Wsim *a, Wsim *b, const char *name, const char *what);
// All that have at most 1 MiB.
void assert_same_buffers(Wsim *a, Wsim *b, const char *what);
// Those, and the JSON, of which the message shows the first difference.
void assert_same_result(Wsim *a, Wsim *b, const char *what);

#endif
