// What a run found. report/ reads this, and changes nothing.
#ifndef SIM_RESULT_H
#define SIM_RESULT_H

#include "mem/uvm/uvm.h"
#include "sim/job.h"
#include "sim/observe/observation.h"
#include "sim/wsim.h"

// Of one measured launch, or of all together.
typedef struct {
    const Launch *launch; // NULL for a run of several kernels
    Cycle cycles;
    Cycle driver_cycles; // of those, in which a fault was waiting for the driver; only in the total
    Tally tally;
    uint64_t counters[COUNTER_COUNT];
    bool lacks_counters; // it shared the GPU, whose counters do not tell launches apart
} Figures;

typedef struct {
    uint64_t active_cycles;         // with a block resident
    uint64_t issued[SUBCORE_LIMIT]; // by each scheduler
} SmFigures;

// Of the whole run, warm-ups included.
typedef struct {
    Cycle elapsed;       // from the first copy to the last
    Cycle driver_cycles; // in which a fault was waiting for the driver
    uint64_t bytes[DIRECTION_COUNT];
    double link_use[DIRECTION_COUNT]; // as a share of the elapsed time
    PagingCounts paging;
    const PageHistory *history; // NULL without managed buffers
} HostFigures;

typedef struct {
    const Config *config;
    Workload *workload;
    uint64_t seed;
    int threads; // that the run may use; 0 is as 1
    atomic_bool is_interrupted;
    bool
        is_partial; // for that reason, or at the cycle limit; it has figures up to there, but none of sharing
    Figures total;
    LIST(Figures) launches;
    SmFigures *sms;
    const HostFigures *host; // NULL for a run that neither copies nor pages
    uint32_t *progress;      // of a mix's warps, block by block
    size_t progress_count;
    // Only of a workload whose launches share the GPU.
    StreamJobs jobs;
    Schedule schedule;
    Cycle *solo_turnarounds; // the sum of each stream's when it runs alone; or NULL
    TextList warnings;       // but for those about keys that have no effect
    SetKeys set_keys;
    Observation observation;
    Timeline timeline; // if that asks for one
} Result;

// Runs every launch of the workload. `result` already has its config, workload, seed and observation.
bool simulate(Arena *arena, Result *result, Error *error);

// Comes before wsim_run.
void wsim_observe(Wsim *sim, const Observation *observation);
const Result *wsim_result(const Wsim *sim);

#endif
