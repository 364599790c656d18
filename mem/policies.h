// The memory system's built-in policies, and those that a config has chosen.
#ifndef MEM_POLICIES_H
#define MEM_POLICIES_H

#include "mem/replace/replacement.h"
#include "mem/schedule/dram_scheduler.h"

#define REPLACEMENT(name) extern const Replacement REPLACEMENT_##name;
#include "mem/replace/replacements.def"
#undef REPLACEMENT
#define DRAM_SCHEDULER(name) extern const DramScheduler DRAM_SCHEDULER_##name;
#include "mem/schedule/dram_schedulers.def"
#undef DRAM_SCHEDULER

// Each ends in NULL.
extern const Replacement *const REPLACEMENTS[];
extern const DramScheduler *const DRAM_SCHEDULERS[];

typedef struct {
    const Replacement *policy;
    const void *params;
} ChosenReplacement;

typedef struct {
    ChosenReplacement l1, l2;
    const DramScheduler *scheduler;
    const void *scheduler_params;
} MemoryPolicies;

#endif
