// All the figures of a launch that has had the GPU to itself, or of a part of one.
#ifndef SIM_OUTCOME_H
#define SIM_OUTCOME_H

#include "sim/figures.h"

typedef struct {
    Cycle time; // in cycles of the full clock
    Estimate estimate;
    uint64_t counters[COUNTER_COUNT];
    int sm_count, instruction_count;
    SmFigures *sms;
    Tally *tallies; // for each instruction
} Outcome;

// How much of an outcome to take: of what grows with time, and of what grows with work.
typedef struct {
    double time, work;
} Scale;

#define WHOLE_OUTCOME ((Scale){1, 1})

Outcome outcome_create(Arena *arena, const Config *config, const Launch *launch);
void outcome_clear(Outcome *outcome);
// Leaves the estimate as it is.
void outcome_add(Outcome *sum, const Outcome *part, Scale scale);

// What an earlier run has kept of a launch.
typedef enum {
    RECALL_NOTHING,
    RECALL_EARLY, // its outcome, and so many later ones that it leaves nothing in L2
    RECALL_LATE,
} Recall;

// What a client may do for the launches that have the GPU to themselves. Any function may be NULL.
typedef struct {
    // For a client that has every launch's memory, and so needs no launch's values. It is called before one
    // is executed after all.
    bool (*bring_memory)(void *context, Error *error);
    // For a client that knows what is to come: how often the kernel in hand is launched after this.
    int (*launches_left)(void *context);
    // Each launch is asked for, and then kept unless it was recalled.
    Recall (*recall)(void *context, const Launch *launch, Outcome *outcome);
    void (*keep)(void *context, const Launch *launch, const Outcome *outcome);
    void *context;
} LaunchHooks;

#endif
