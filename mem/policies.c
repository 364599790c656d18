#include "mem/policies.h"

const Replacement *const REPLACEMENTS[] = {
#define REPLACEMENT(name) &REPLACEMENT_##name,
#include "mem/replace/replacements.def"
    NULL,
};

const DramScheduler *const DRAM_SCHEDULERS[] = {
#define DRAM_SCHEDULER(name) &DRAM_SCHEDULER_##name,
#include "mem/schedule/dram_schedulers.def"
    NULL,
};
