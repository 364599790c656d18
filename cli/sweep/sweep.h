// wsim sweep. A point is one value on each axis, and a run is a point with one seed.
#ifndef CLI_SWEEP_SWEEP_H
#define CLI_SWEEP_SWEEP_H

#include "cli/cli.h"
#include "cli/sweep/ledger.h"
#include "front/cuda/application.h"

enum { RUN_LIMIT = 100000, NO_AXIS = -1, NO_BASELINE = -1 };

// Every sweep has the first three, in these places, if only with one value.
typedef enum { AXIS_MIX, AXIS_CONFIG, AXIS_POLICY, AXIS_SETTING, AXIS_ROLE_COUNT } AxisKind;

#define ROLE_COUNT_PREFIX "warps."
extern const char BUILT_IN_CONFIG[];

typedef struct {
    AxisKind kind;
    const char *name;
    TextList values;
    int stride;   // points from one value to the next
    int baseline; // the place of the value that speed-ups are over, or NO_BASELINE
} Axis;

// All zero for a built-in policy.
typedef struct {
    Fingerprint print; // of its file
    const Key *keys;
    const char *failure; // why it did not load
} SweepPolicy;

// A shared object that one value of an axis names for the memory system, or with no axis a --set.
typedef struct {
    SweepPolicy policy;
    const Axis *axis;
    int place;
} MemoryPlugin;

typedef struct {
    Arena *arena;
    const Setup *setup;         // what all points share
    const Application *program; // in place of workloads, or NULL
    // A program may read any file, so its runs are not kept for a later command, unless that is to gather
    // them.
    bool forgets_runs;
    LIST(Axis) axes;
    SweepPolicy *policies; // for each value of that axis
    LIST(MemoryPlugin) memory_plugins;
    int points, repeats;
    Ledger ledger;
    const char **records; // for each run, as measure_run gives it; NULL for one that is missing
    bool has_run;
    int found; // runs that the ledger had
} Sweep;

// What the command line says of the points.
typedef struct {
    TextList mixes, varied, baselines;
    int64_t repeats;
} SweepPlan;

bool sweep_plan(Sweep *sweep, const SweepPlan *plan, Error *error);
void policies_load(Sweep *sweep);
// Whether SECTION.KEY=VALUE names a key that `own` lacks, and another of the sweep's loaded policies has.
bool is_for_other_policy(Arena *arena, const Sweep *sweep, int point, const char *setting);
Fingerprint policies_print(const Sweep *sweep, int point);
// Adds the values of a list, whose items may be ranges if `has_ranges`.
bool values_read(Arena *arena, const char *list, bool has_ranges, Origin origin, TextList *values,
                 Error *error);
// NaN for a value that is no number.
double value_number(const char *value);

static inline int sweep_runs(const Sweep *sweep) {
    return sweep->points * sweep->repeats;
}

static inline uint64_t run_seed(const Sweep *sweep, int run) {
    return sweep->setup->seed + (uint64_t)(run % sweep->repeats);
}

static inline int axis_place(const Axis *axis, int point) {
    return point / axis->stride % axis->values.count;
}

static inline const char *axis_value(const Axis *axis, int point) {
    return axis->values.items[axis_place(axis, point)];
}

// Whether the axis is part of a point's name.
static inline bool axis_is_named(const Sweep *sweep, const Axis *axis) {
    return axis->values.count > 1 || (sweep->points == 1 && axis->kind == AXIS_MIX);
}

// The point with the baseline's values and otherwise the same, or NO_BASELINE.
int point_baseline(const Sweep *sweep, int point);
// "policy=gto mix.blocks=2": the axes that have several values.
const char *point_name(Arena *arena, const Sweep *sweep, int point);
// "policy=gto", or "" if there is none.
const char *baseline_name(const Sweep *sweep);

// One simulation's inputs.
typedef struct {
    Setup setup;
    const char *workload;
    const Application *program; // or NULL
    bool is_forgotten;
    Fingerprint policies; // of the files of its own
} Job;

bool job_of_run(Arena *arena, const Sweep *sweep, int run, Job *job, Error *error);
// The caller destroys `*sim`, even after a failure.
bool job_load(const Job *job, Wsim **sim, Error *error);

// A line of JSON with "error", or with "is_mix" and objects of figures; "warnings" in either case. It comes
// from the ledger if that has it. Otherwise it is simulated, or NULL unless `may_simulate`.
const char *measure_run(Sweep *sweep, int run, bool may_simulate, bool *is_found);

// Which runs to make: every `count`th, from `index` on.
typedef struct {
    int index, count;
    bool only_gathers;
} Share;

// A mistake that every point has is one of usage, and is found before anything is written.
bool sweep_check(const Sweep *sweep, Error *error);
// Fills in the records, reports failures and warnings as they come, and tells whether all went well.
bool sweep_run(Sweep *sweep, Share share, int threads);

// `words` are the arguments after "sweep".
bool slurm_script(const Sweep *sweep, const TextList *words, int tasks, FILE *out, Error *error);

#endif
