// Running an experiment's simulations side by side.
#ifndef VALIDATE_EXPERIMENT_BATCH_H
#define VALIDATE_EXPERIMENT_BATCH_H

#include "front/setup.h"

enum { SIMULATION_LIMIT = 100000 };

typedef struct {
    const Setup *setup;
    int threads;
    // Called at the start and after each simulation, by one thread at a time. May be NULL.
    void (*progress)(void *context, int ended, int count);
    void *context;
} Batch;

// Once a job has failed, no later one starts; all earlier ones run.
void batch_run(const Batch *batch, int count, bool (*job)(void *context, int index), void *context);

#endif
