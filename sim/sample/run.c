// Running parts of the launch in hand on the device.
#include "sim/sample/parts.h"

static bool prepare(Sampler *sampler) {
    const LaunchHooks *hooks = &sampler->gpu->setup.hooks;
    backlog_settle(sampler);
    if (!sampler->has_memory)
        sampler->has_memory = !hooks->bring_memory || hooks->bring_memory(hooks->context, sampler->error);
    return sampler->has_memory;
}

static StreamJob part_of(const Sampler *sampler, uint64_t first, uint64_t blocks, Tally *tallies) {
    const Launch *launch = sampler->job->launch;
    return (StreamJob){.launch = launch,
                       .is_measured = true,
                       .first_block = first,
                       .blocks = blocks ? blocks : launch_blocks(launch) - first,
                       .totals = tallies};
}

bool run_untimed(Sampler *sampler, uint64_t first, uint64_t blocks, Survey *survey, Tally *tallies) {
    StreamJob part = part_of(sampler, first, blocks, tallies);
    if (!prepare(sampler))
        return false;
    gpu_submit_untimed(sampler->gpu, &part, survey);
    return device_run(sampler->device, NEVER, sampler->error);
}

bool begin_timed(Sampler *sampler, StreamJob *part, uint64_t first, Outcome *outcome) {
    *part = part_of(sampler, first, 0, outcome->tallies);
    if (!prepare(sampler))
        return false;
    gpu_submit(sampler->gpu, part);
    return true;
}

bool go_on_timed(Sampler *sampler, Cycle until, Outcome *outcome) {
    Cycle start = sampler->gpu->now;
    bool has_run = device_run(sampler->device, until, sampler->error);
    Figures figures = {0};
    gpu_take_counts(sampler->gpu, &figures, outcome->sms);
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        outcome->counters[counter] += figures.counters[counter];
    outcome->time += sampler->gpu->now - start;
    return has_run;
}

bool run_timed(Sampler *sampler, Outcome *outcome) {
    StreamJob part;
    return begin_timed(sampler, &part, 0, outcome) && go_on_timed(sampler, NEVER, outcome);
}

static uint64_t corrected(uint64_t timed, uint64_t before, uint64_t now) {
    return MAX(timed + now, before) - before;
}

// A warp that spins does so more often when it is timed, so the counts of untimed runs give only the
// difference.
void correct_counts(Outcome *outcome, const Outcome *timed, const Tally *before, const Tally *now) {
    for (int at = 0; at < outcome->instruction_count; at++) {
        Tally *tally = &outcome->tallies[at];
        const Tally *own = &timed->tallies[at], *a = &before[at], *b = &now[at];
        uint64_t executed = corrected(tally_executed(own), tally_executed(a), tally_executed(b));
        tally->stalls[STALL_SELECTED] = executed;
        tally->inactive_lanes =
            MIN(corrected(own->inactive_lanes, a->inactive_lanes, b->inactive_lanes), executed * WARP_SIZE);
        tally->idle_lanes =
            MIN(corrected(own->idle_lanes, a->idle_lanes, b->idle_lanes), executed * WARP_SIZE);
        tally->splits = MIN(corrected(own->splits, a->splits, b->splits), executed);
        tally->branches = corrected(own->branches, a->branches, b->branches);
        tally->branch_splits =
            MIN(corrected(own->branch_splits, a->branch_splits, b->branch_splits), tally->branches);
    }
}
