// Changing the context that owns the GPU: its blocks stop, those that are left are saved, a fixed time
// passes, and the next context's are restored.
#include "sim/chip/runlist.h"

#include <assert.h>
#include <limits.h>

enum { NO_WORK = INT_MIN, REGISTER_BYTES = 4 };

static int priority_of(const Runlist *runlist, const Dispatcher *context) {
    int priority = NO_WORK;
    EACH(stream, runlist->streams)
        if (stream->is_submitted && stream->grid->job->launch->sharing.context == context->context)
            priority = MAX(priority, stream->grid->job->launch->sharing.priority);
    return priority;
}

// Of equals, the first after the owner, and the owner last. NULL if none has work.
static Dispatcher *most_urgent(const Runlist *runlist) {
    Dispatcher *best = NULL;
    int first = runlist->owner ? runlist->owner->context + 1 : 0, highest = NO_WORK;
    for (int i = 0; i < runlist->contexts.count; i++) {
        Dispatcher *context = &runlist->contexts.items[(first + i) % runlist->contexts.count];
        int priority = priority_of(runlist, context);
        best = priority > highest ? context : best;
        highest = MAX(priority, highest);
    }
    return best;
}

// Of the blocks that a context has left in the SMs: the time to save them, or to restore them.
static Cycle transfer_time(const Config *config, const Dispatcher *context, uint64_t *bytes) {
    const PreemptionParams *p = &config->preempting;
    double most_of_a_warp = 0;
    *bytes = 0;
    for (const SmUse *use = context->use; use < context->use + config->gpu.sms; use++) {
        int64_t own = (int64_t)use->registers * REGISTER_BYTES + use->shared_bytes +
                      use->warps * p->preemption.warp_state;
        most_of_a_warp = fmax(most_of_a_warp, (double)own / MAX(use->warps, 1));
        *bytes += (uint64_t)own;
    }
    return microseconds_in_cycles(config, (double)*bytes / p->preemption.bandwidth +
                                              most_of_a_warp / p->preemption.warp_rate);
}

static void enter(Runlist *runlist, Phase phase, Cycle ends_at) {
    runlist->phase = phase;
    runlist->phase_ends_at = ends_at;
}

static void command(Runlist *runlist, SmCommandKind kind, int sm, Cycle now) {
    *APPEND(runlist->arena, runlist->outbox) =
        (SmCommand){.cycle = now + runlist->config->launch.block_latency,
                    .kind = kind,
                    .sm = sm,
                    .context = runlist->owner->context,
                    .carve_out = runlist->owner->use[sm].carve_out,
                    .configures = kind == COMMAND_RESUME};
}

void stretch_end(Runlist *runlist, StreamState *stream, Cycle now) {
    if (runlist->schedule && stream->stretch_from < NEVER)
        *APPEND(runlist->arena, runlist->schedule->stretches) =
            (Stretch){stream->grid->job, stream->stretch_from, now};
    stream->stretch_from = NEVER;
}

static void save_if_stopped(Runlist *runlist, Cycle now) {
    const Config *config = runlist->config;
    Dispatcher *owner = runlist->owner;
    if (owner->running || (config->mechanism->finishes_launches && dispatcher_is_mid_launch(owner)))
        return;
    Switch *change = &runlist->change;
    change->stopped = now;
    change->freed = now + transfer_time(config, owner, &change->saved_bytes);
    for (SmUse *use = owner->use; use < owner->use + config->gpu.sms; use++)
        use->configured_for = use->blocks ? use->configured_for : NO_JOB;
    EACH(stream, runlist->streams)
        stretch_end(runlist, stream, now);
    enter(runlist, PHASE_SWITCHING,
          change->freed + microseconds_in_cycles(config, config->preempting.preemption.switch_time));
}

static void stop(Runlist *runlist, Cycle now) {
    Dispatcher *owner = runlist->owner;
    runlist->change = (Switch){
        .from = owner->context, .preempts = priority_of(runlist, owner) != NO_WORK, .requested = now};
    dispatcher_wind_down(owner, true, now);
    for (int sm = 0; runlist->config->mechanism->fate && sm < runlist->config->gpu.sms; sm++)
        if (owner->use[sm].blocks)
            command(runlist, COMMAND_STOP, sm, now);
    enter(runlist, PHASE_STOPPING, NEVER);
    save_if_stopped(runlist, now);
}

static void restore(Runlist *runlist, Cycle now) {
    Dispatcher *owner = runlist->owner = most_urgent(runlist);
    assert(owner); // the context that asked for the switch still has its work
    Switch *change = &runlist->change;
    change->to = owner->context;
    change->restoring = runlist->slice_from = now;
    change->resumed = now + transfer_time(runlist->config, owner, &(uint64_t){0});
    for (int sm = 0; sm < runlist->config->gpu.sms; sm++) {
        if (owner->use[sm].blocks)
            command(runlist, COMMAND_RESUME, sm, change->resumed);
        owner->running += (uint64_t)owner->use[sm].blocks;
    }
    EACH(stream, runlist->streams) {
        const Grid *grid = stream->grid;
        if (grid->is_open && grid->job->launch->sharing.context == owner->context &&
            grid->view.sent > grid->ended)
            stream->stretch_from = change->resumed;
    }
    if (runlist->schedule)
        *APPEND(runlist->arena, runlist->schedule->switches) = *change;
    enter(runlist, PHASE_RESTORING, change->resumed);
}

// Slices follow one another whether or not a rival waits, and the one in which a restore ends is not cut
// short.
static Cycle slice_end(const Runlist *runlist, Cycle now) {
    Cycle slice =
        MAX(microseconds_in_cycles(runlist->config, runlist->config->preempting.preemption.time_slice), 1);
    return runlist->slice_from + round_up(now + 1 - runlist->slice_from, slice);
}

void runlist_arbitrate(Runlist *runlist, Cycle now) {
    if (runlist->phase == PHASE_STOPPING)
        save_if_stopped(runlist, now);
    if (runlist->phase != PHASE_RUNNING)
        return;
    if (!runlist->owner) {
        runlist->owner = most_urgent(runlist);
        runlist->slice_from = now;
    }
    const Dispatcher *rival = most_urgent(runlist);
    if (!rival || !runlist->owner || rival == runlist->owner)
        runlist->phase_ends_at = NEVER;
    else if (priority_of(runlist, rival) > priority_of(runlist, runlist->owner))
        stop(runlist, now);
    else if (runlist->phase_ends_at == NEVER)
        runlist->phase_ends_at = slice_end(runlist, now);
}

void runlist_end_phase(Runlist *runlist, Cycle now) {
    if (runlist->phase == PHASE_RUNNING) {
        stop(runlist, now);
    } else if (runlist->phase == PHASE_SWITCHING) {
        restore(runlist, now);
    } else {
        dispatcher_wind_down(runlist->owner, false, now);
        enter(runlist, PHASE_RUNNING, NEVER);
        runlist_arbitrate(runlist, now);
    }
}
