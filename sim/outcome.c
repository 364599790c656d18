#include "sim/outcome.h"

#include <string.h>

Outcome outcome_create(Arena *arena, const Config *config, const Launch *launch) {
    int sms = config->gpu.sms, instructions = launch->code_of_warp[0]->program.code.count;
    return (Outcome){.sm_count = sms,
                     .instruction_count = instructions,
                     .sms = NEW(arena, SmFigures, sms),
                     .tallies = NEW(arena, Tally, instructions)};
}

void outcome_clear(Outcome *outcome) {
    *outcome =
        (Outcome){.sm_count = outcome->sm_count,
                  .instruction_count = outcome->instruction_count,
                  .sms = memset(outcome->sms, 0, (size_t)outcome->sm_count * sizeof(SmFigures)),
                  .tallies = memset(outcome->tallies, 0, (size_t)outcome->instruction_count * sizeof(Tally))};
}

static uint64_t scaled(uint64_t count, double factor) {
    return factor == 1 ? count : (uint64_t)((double)count * factor + 0.5);
}

static void add_scaled(Tally *sum, const Tally *part, double factor) {
    Tally own = {.inactive_lanes = scaled(part->inactive_lanes, factor),
                 .idle_lanes = scaled(part->idle_lanes, factor),
                 .splits = scaled(part->splits, factor),
                 .branches = scaled(part->branches, factor),
                 .branch_splits = scaled(part->branch_splits, factor),
                 .bank_conflicts = scaled(part->bank_conflicts, factor),
                 .sectors = scaled(part->sectors, factor)};
    for (Stall stall = 0; stall < STALL_COUNT; stall++)
        own.stalls[stall] = scaled(part->stalls[stall], factor);
    tally_add(sum, &own);
}

static bool grows_with_time(Counter counter) {
    return counter == COUNT_SM_ACTIVE_CYCLES || counter == COUNT_SUBCORE_ACTIVE_CYCLES ||
           counter == COUNT_LOST_CYCLES;
}

void outcome_add(Outcome *sum, const Outcome *part, Scale scale) {
    sum->time += (Cycle)scaled((uint64_t)part->time, scale.time);
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        sum->counters[counter] +=
            scaled(part->counters[counter], grows_with_time(counter) ? scale.time : scale.work);
    for (int sm = 0; sm < sum->sm_count; sm++) {
        sum->sms[sm].active_cycles += scaled(part->sms[sm].active_cycles, scale.time);
        for (int subcore = 0; subcore < SUBCORE_LIMIT; subcore++)
            sum->sms[sm].issued[subcore] += scaled(part->sms[sm].issued[subcore], scale.work);
    }
    for (int at = 0; at < sum->instruction_count; at++)
        if (tally_executed(&part->tallies[at]) || tally_warp_cycles(&part->tallies[at]))
            add_scaled(&sum->tallies[at], &part->tallies[at], scale.work);
}
