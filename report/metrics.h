// Figures under Nsight Compute's names and definitions.
#ifndef REPORT_METRICS_H
#define REPORT_METRICS_H

#include "front/result.h"

enum { METRIC_LIMIT = 32 };

#define CYCLES_METRIC "gpc__cycles_elapsed.max"
#define INSTRUCTIONS_METRIC "smsp__inst_executed.sum"
#define LANES_METRIC "smsp__thread_inst_executed_per_inst_executed.ratio"
#define TENSOR_METRIC "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active"
#define BRANCH_METRIC "smsp__sass_average_branch_targets_threads_uniform.pct"

// A value is NaN where the figure has no meaning, such as a hit rate without accesses.
typedef struct {
    int count;
    struct {
        const char *name;
        double value;
    } items[METRIC_LIMIT];
} Metrics;

Metrics metrics_of(const Config *config, const Figures *figures);

// NaN for a whole of zero.
double ratio(uint64_t part, uint64_t whole);
double branch_efficiency(const Tally *tally);
double microseconds_of(const Config *config, const Figures *figures);
// The share of the active SMs' issue slots that were used.
double issue_use(const Config *config, const Figures *figures);
Tally code_tally(const Code *code);

// The reason with the most cycles, issuing aside.
Stall tally_main_stall(const Tally *tally);

// The states that have at least some share of the warp-cycles, most first.
typedef struct {
    int count;
    Stall stalls[STALL_COUNT];
} Ranking;

#define LEAST_SHOWN_SHARE 0.0005
Ranking rank_stalls(const Tally *tally, double least_share);

// A mix's steps for each warp of a block, as the rounded mean over the blocks.
typedef struct {
    uint64_t mean[BLOCK_WARP_LIMIT], most;
} WarpSteps;

WarpSteps warp_steps(const Result *result);

// The steps of the warps that run one role.
typedef struct {
    uint64_t warps, total;
    uint32_t least, most;
} RoleProgress;

RoleProgress role_progress(const Result *result, const Code *code);

#endif
