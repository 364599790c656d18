// Keys that the user has set, and whether each can matter to the run. Every key declares what it needs
// (base/needs.def), and a loaded workload shows which needs it meets.
#ifndef FRONT_WORKLOAD_NEEDS_H
#define FRONT_WORKLOAD_NEEDS_H

#include "front/workload/workload.h"

#include <pthread.h>

// Lists the keys that the config's what-ifs and the workload's settings have set.
SetKeys set_keys_of(Arena *arena, const Config *config, const Workload *workload);

// Over the many runs of a sweep or a validation, a key has an effect if it has one in any.
typedef struct {
    pthread_mutex_t lock;
    Arena arena;
    SetKeys keys; // by name
} KeyTally;

// Any thread may call this.
void key_tally_add(KeyTally *tally, const SetKeys *keys);

#endif
