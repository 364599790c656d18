// One launch of a kernel, and when it had the GPU.
#ifndef SIM_JOB_H
#define SIM_JOB_H

#include "sim/launch.h"

enum { NO_JOB };

typedef struct StreamJob {
    const Launch *launch;
    bool is_measured;
    bool awaits_prefetch; // its stream has yet to prefetch for it
    Cycle arrival;
    // A job in another stream that has not ended, or NULL. This one begins once all its blocks allow that.
    const struct StreamJob *prerequisite;
    uint64_t number;        // in the order of their submission, from 1
    struct StreamJob *next; // in its stream
    Cycle submitted;        // once it has arrived, and the job before it has ended
    Cycle began, ended;
    Tally tally;
} StreamJob;

typedef LIST(StreamJob) StreamJobs;

// Cycles in which a job had blocks on the GPU.
typedef struct {
    const StreamJob *job;
    Cycle from, to;
} Stretch;

// A change of context.
typedef struct {
    int from, to;
    bool preempts; // else the old context had nothing left to do
    // Its blocks have stopped; they are saved; the next context's restore begins; that context runs.
    Cycle requested, stopped, freed, restoring, resumed;
    uint64_t saved_blocks, flushed_blocks, saved_bytes;
} Switch;

typedef struct {
    Cycle start; // of the measured run, on the clock of these and of the jobs
    LIST(Stretch) stretches;
    LIST(Switch) switches;
} Schedule;

// A job that comes at a time of its own waits from then; one that only follows another, from that one's end.
static inline Cycle job_released(const StreamJob *job) {
    return job->launch->sharing.is_timed ? job->arrival : job->submitted;
}

static inline Cycle job_turnaround(const StreamJob *job) {
    return job->ended - job_released(job);
}

#endif
