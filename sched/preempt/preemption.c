#include "sched/preempt/preemption.h"

#include "base/text/ini.h"

const Mechanism *const MECHANISMS[] = {
#define MECHANISM(name) &MECHANISM_##name,
#include "sched/preempt/mechanisms.def"
#undef MECHANISM
};

static const char *const NAMES[] = {
#define MECHANISM(name) #name,
#include "sched/preempt/mechanisms.def"
    NULL,
};

#define REAL(...) REAL_KEY(PreemptionParams, preemption, __VA_ARGS__)
const Key PREEMPTION_KEYS[] = {
    CHOICE_KEY(PreemptionParams, preemption, mechanism, NAMES, "how a context is taken off the GPU",
               .need = NEEDS_CONTEXTS),
    REAL(time_slice, 1, 1e7, "us",
         "of a context while one of equal priority waits, from the start of its restore",
         .need = NEEDS_CONTEXTS),
    REAL(switch_time, 0, 1e7, "us", "of any change of context, besides saving and restoring blocks",
         .need = NEEDS_CONTEXTS),
    REAL(bandwidth, 1e3, 1e12, "bytes/us", "at which the chip saves blocks, or restores them",
         .need = NEEDS_CONTEXTS),
    REAL(warp_rate, 1, 1e12, "bytes/us", "at which each warp moves its own part; the slowest adds its time",
         .need = NEEDS_CONTEXTS),
    INTEGER_KEY(PreemptionParams, preemption, warp_state, 0, 1 << 20, "bytes",
                "that a warp has to save besides its registers", .need = NEEDS_CONTEXTS),
    CHOICE_KEY(PreemptionParams, preemption, solo_runs, NO_YES,
               "whether each stream is also run alone, which ANTT, STP and fairness need",
               .need = NEEDS_STREAMS),
    {0},
};
