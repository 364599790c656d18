// Choosing what to do with a launch.
//
// What a launch does is known only once it has run. So it first runs untimed, as a trial. If enough launches
// of its kind have been timed, its values stand and its time is estimated. Otherwise its stores are taken
// back, and it is timed. One that repeats a precedent needs no trial.
#include "sim/sample/parts.h"

Sampler *sampler_create(Arena *arena, Device *device, Gpu *gpu) {
    Sampler *sampler = NEW(arena, Sampler, 1);
    sampler->arena = arena;
    sampler->device = device;
    sampler->gpu = gpu;
    sampler->config = gpu->config;
    return sampler;
}

void sampler_destroy(Sampler *sampler) {
    EACH(history, sampler->histories) {
        EACH(kind, (*history)->kinds)
            kind_destroy(*kind);
        EACH(precedent, (*history)->precedents)
            precedent_destroy(*precedent);
    }
    undo_destroy(&sampler->undo);
    backlog_clear(&sampler->backlog);
}

void sampler_note_empty_l2(Sampler *sampler) {
    backlog_clear(&sampler->backlog);
    sampler->dram_bytes += (uint64_t)sampler->config->memory.l2.size;
}

static History *meet_kernel(Sampler *sampler) {
    const Tally *totals = sampler->job->launch->code_of_warp[0]->totals;
    EACH(history, sampler->histories)
        if ((*history)->totals == totals)
            return *history;
    History *history = *APPEND(sampler->arena, sampler->histories) = NEW(sampler->arena, History, 1);
    history->totals = totals;
    return history;
}

// Executes the launch for its values, unless the client has those.
static bool compute_values(Sampler *sampler, Survey *survey, int instructions) {
    return (sampler->gpu->setup.hooks.bring_memory && !survey) ||
           run_untimed(sampler, 0, 0, survey, NEW(&sampler->scratch, Tally, instructions));
}

static bool take_sample(Sampler *sampler, History *history, Kind *kind, const Work *work, double coldness,
                        Outcome *outcome) {
    if (!run_in_stretches(sampler, outcome))
        return false;
    kind_add_sample(sampler, kind ? kind : kind_create(sampler, history, coldness), work, outcome);
    return true;
}

static bool repeat(Sampler *sampler, History *history, const Precedent *precedent, const Pointers *pointers,
                   Outcome *outcome) {
    double coldness = pointers_coldness(sampler, pointers);
    Kind *kind = kind_find(sampler, history, &precedent->work, coldness);
    if (!kind || kind_needs_sample(kind))
        return take_sample(sampler, history, kind, &precedent->work, coldness, outcome);
    kind_estimate(sampler, kind, &precedent->work, outcome);
    backlog_add(sampler, precedent, pointers, outcome);
    if (sampler->gpu->observer->asked.explains) // its trials copy L2 before the sampler gets a launch
        backlog_settle(sampler);
    return compute_values(sampler, NULL, outcome->instruction_count);
}

static Work work_of(const Survey *survey, Tally *tallies, int count) {
    Work work = {tallies, count, .longest_warp = survey->longest_warp, .touches = survey->trail->count};
    for (int at = 0; at < count; at++)
        work.instructions += tally_executed(&tallies[at]);
    return work;
}

// `doubted` is a precedent that the trial is to check, or NULL.
static bool try_out(Sampler *sampler, History *history, const Precedent *doubted, Pointers *pointers,
                    Trail *trail, Outcome *outcome) {
    Gpu *gpu = sampler->gpu;
    Survey survey = {.trail = trail, .is_trial = true};
    Tally *tallies = NEW(&sampler->scratch, Tally, outcome->instruction_count);
    undo_begin(&sampler->undo);
    bool has_run = run_untimed(sampler, 0, 0, &survey, tallies);
    if (!has_run || survey.is_given_up) {
        undo_end(&sampler->undo, has_run);
        history->makes_calls = survey.has_met_call;
        return has_run && run_in_stretches(sampler, outcome);
    }
    Work work = work_of(&survey, tallies, outcome->instruction_count);
    pointers_weigh(pointers, trail);
    double coldness = pointers_coldness(sampler, pointers);
    Kind *kind = kind_find(sampler, history, &work, coldness);
    bool needs_sample = !kind || kind_needs_sample(kind);
    undo_end(&sampler->undo, needs_sample);
    if (!needs_sample) {
        kind_estimate(sampler, kind, &work, outcome);
        trail_add_moved(&gpu->unwarmed, trail, pointers, pointers);
    }
    if (doubted)
        precedent_check(history, doubted, &work);
    else if (!history->follows_data &&
             !gpu->uvm) // with paging, each launch must show that its pages are there
        precedent_add(sampler, history, &work, pointers, trail);
    return !needs_sample || take_sample(sampler, history, kind, &work, coldness, outcome);
}

// A trial costs time, and gains some only if a launch comes to be estimated. Where the future is not known, a
// kernel that has come back is expected to do so again.
static bool trial_pays(const Sampler *sampler, const History *history) {
    const LaunchHooks *hooks = &sampler->gpu->setup.hooks;
    if (!hooks->launches_left)
        return history->has_been_launched;
    return history->kinds.count || hooks->launches_left(hooks->context) >= FIRST_SAMPLES;
}

// Without the addresses for a trial's copies, every launch is timed.
static bool can_try(Sampler *sampler, const History *history) {
    return trial_pays(sampler, history) && !history->makes_calls &&
           (sampler->undo.copies || undo_create(&sampler->undo, sampler->arena, sampler->gpu->store));
}

static bool sample(Sampler *sampler, Outcome *outcome) {
    Gpu *gpu = sampler->gpu;
    History *history = meet_kernel(sampler);
    Pointers pointers = pointers_of(&sampler->scratch, gpu->store, sampler->job->launch), moved;
    sampler->pointer_hash = pointers_hash(sampler, &pointers);
    bool is_doubted = false;
    const Precedent *precedent = gpu->uvm ? NULL : precedent_find(sampler, history, &moved, &is_doubted);
    bool repeats = precedent && !(is_doubted && doubted_repeat_needs_check(history));
    pointers = repeats ? moved : pointers;
    Trail trail = {.limit = gpu->unwarmed.limit};
    bool has_run = repeats ? repeat(sampler, history, precedent, &pointers, outcome)
                   : can_try(sampler, history)
                       ? try_out(sampler, history, precedent, &pointers, &trail, outcome)
                       : run_in_stretches(sampler, outcome);
    trail_free(&trail);
    history->has_been_launched = true;
    pointers_note_use(
        sampler, &pointers,
        (outcome->counters[COUNT_DRAM_SECTORS_READ] + outcome->counters[COUNT_DRAM_SECTORS_WRITTEN]) *
            SECTOR_BYTES);
    return has_run;
}

// An untimed launch moves no pages, so none is recalled or kept once there is paging.
static bool run_or_recall(Sampler *sampler, Outcome *outcome) {
    const LaunchHooks *hooks = &sampler->gpu->setup.hooks;
    const Launch *launch = sampler->job->launch;
    bool is_logged = hooks->recall && !sampler->gpu->uvm;
    Recall recall = is_logged ? hooks->recall(hooks->context, launch, outcome) : RECALL_NOTHING;
    if (recall != RECALL_NOTHING) {
        outcome->estimate.is_resumed = true;
        Survey survey = {.trail = &sampler->gpu->unwarmed};
        return compute_values(sampler, recall == RECALL_LATE ? &survey : NULL, outcome->instruction_count);
    }
    if (!(sampler->config->timing.mode == TIMING_SAMPLED ? sample : run_timed)(sampler, outcome))
        return false;
    if (is_logged)
        hooks->keep(hooks->context, launch, outcome);
    return true;
}

bool sampler_run(Sampler *sampler, const StreamJob *job, Outcome *outcome, Error *error) {
    Gpu *gpu = sampler->gpu;
    Cycle start = gpu->now;
    sampler->job = job;
    sampler->error = error;
    sampler->has_memory = false;
    bool has_run = run_or_recall(sampler, outcome);
    arena_free(&sampler->scratch);
    gpu->now = MAX(gpu->now, start + outcome->time);
    return has_run;
}
