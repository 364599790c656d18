// The whole chip, and the loop that runs it window by window.
#ifndef SIM_CHIP_GPU_H
#define SIM_CHIP_GPU_H

#include "base/host/slab.h"
#include "base/host/team.h"
#include "mem/chip/crossbar.h"
#include "sim/chip/exchange.h"
#include "sim/chip/host.h"
#include "sim/chip/runlist.h"
#include "sim/sm/sm.h"

struct Gpu {
    const Config *config;
    Store *store;
    Observer *observer;
    const atomic_bool *is_interrupted;
    bool was_cut_short; // and its counts were brought up to `now`
    Team *team;
    Workbench *benches; // for each member
    LIST(Sm *) due;     // in the window in hand
    Cycle window_end;
    Arena *arena;
    Slab slab;
    Arena hot; // in the slab
    Cycle now, commit_at;
    uint64_t phase_salt;
    Sm **sms;           // NULL until an SM gets its first block
    LIST(Sm *) woken;   // the others, ascending
    uint32_t *progress; // where a mix's warps leave their steps, or NULL
    Host *host;         // NULL in a run that neither copies nor pages
    Uvm *uvm;           // NULL without managed buffers
    Crossbar crossbar;
    Runlist runlist;
    Calendar calendar;
    Exchange exchange;
};

// Its clock starts after the copies and prefetches that come before the first launch.
Gpu *gpu_create(Arena *arena, const Config *config, Workload *workload, Observer *observer, uint64_t seed,
                int threads);
void gpu_destroy(Gpu *gpu);

// Runs jobs from `gpu->now` until all have ended and the chip is quiet, which is the new `now`. L2 keeps what
// earlier launches left; L1 does not. `schedule` may be NULL.
typedef bool GpuRun(Gpu *gpu, StreamJob *jobs, int count, Schedule *schedule, Error *error);
// The Makefile makes the second from the same sources.
GpuRun gpu_run, gpu_run_avx2;

static inline Cycle waited_for_driver(const Gpu *gpu) {
    return gpu->uvm ? gpu->uvm->waited : 0;
}

// For that many requests, or entries of journals, between two windows.
static inline bool is_worth_sharing(const Gpu *gpu, int items) {
    return gpu->exchange.shard_count > 1 && items >= gpu->config->engine.team_threshold;
}

// paging.c, for a run with managed buffers.
// When the driver next acts, or NEVER.
Cycle paging_next(const Gpu *gpu);
// Lets the driver act up to cycle `now`, which the SMs have run.
void paging_advance(Gpu *gpu, Cycle now);
// In place of crossbar_serve.
Cycle paging_serve(Gpu *gpu, const Request *request);

// stop.c. Each says where the warps stand, and returns false.
// After a deadlock, or when `next` is past the cycle limit.
bool gpu_give_up(Gpu *gpu, Cycle next, Cycle limit, Error *error);
bool gpu_cut_short(Gpu *gpu, Cycle now, Error *error);

// counts.c. Moves the chip's counts into `figures`, and into `sms` unless that is NULL.
void gpu_take_counts(Gpu *gpu, Figures *figures, SmFigures *sms);

// workbench.c
void benches_create(Gpu *gpu, Workload *workload);
// Moves the tallies of a job that has ended into its own and its code's totals, or drops those of a warm-up.
void benches_collect(Gpu *gpu, StreamJob *job);

#endif
