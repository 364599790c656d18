// A workload with the machine code that a GPU needs for it. Making one takes no GPU.
#ifndef VALIDATE_RECORDER_PLAN_H
#define VALIDATE_RECORDER_PLAN_H

#include "driver/code/tools.h"
#include "front/setup.h"

typedef struct {
    const Launch *launch;
    const char *cubin;
    const Function *function; // as the cubin has it
} PlannedKernel;

typedef struct {
    const char *path;   // of the .wl
    const char *record; // where its record goes
    Arena arena;
    Wsim *sim;
    const Workload *workload;
    LIST(PlannedKernel) kernels;
    bool failed;
    Error error;
} Plan;

// What plans have in common.
typedef struct {
    Setup setup;
    const char *scratch; // a folder, in which each cubin is made once
} Workshop;

// plan.c
// Plans may be made on several threads at once.
void plan_make(Plan *plan, const Workshop *workshop);
void plan_free(Plan *plan);

// mix.c
// Writes to `path` the launch of the probe that runs the same loops as this mix.
bool mix_write_as_probe(Arena *arena, const Workload *mix, const char *path, Error *error);

#endif
