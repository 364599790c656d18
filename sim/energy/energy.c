#include "sim/energy/energy.h"

#include <math.h>

#define PICO 1e-12

const char *const ENERGY_BASES[] = {"none", "assumed", "fitted", NULL};

const PartName PART_NAMES[PART_COUNT] = {
#define PART(name, key, words) {key, words},
    ENERGY_PARTS(PART)
#undef PART
};

static const EnergyPart PART_OF[COST_COUNT] = {
#define POWER(name, key, part, meaning) PART_##part,
#define EVENT(name, key, part, meaning) PART_##part,
#include "sim/energy/costs.def"
};

// That a lane loads or stores. An instruction without registers, such as a fence, has none.
static unsigned data_words(const Op *op) {
    if (op->register_writes || !op->register_reads)
        return op->register_writes;
    return MAX(op->in->modifiers.size / sizeof(uint32_t), 1);
}

// A lane whose guard is false moves and computes nothing.
void count_operands(uint64_t counters[COUNTER_COUNT], const Op *op, const Tally *tally) {
    uint64_t lanes = tally_guarded_lanes(tally);
    counters[COUNT_CLASS_CHANGES] += op->changes_class ? tally_executed(tally) : 0;
    counters[COUNT_REGISTER_ACCESSES] += lanes * (op->register_reads + op->register_writes);
    switch (op->pipe) {
    case PIPE_ALU: counters[COUNT_ALU_LANES] += lanes; break;
    case PIPE_FMA: counters[COUNT_FP32_LANES] += lanes; break;
    case PIPE_FP64: counters[COUNT_FP64_LANES] += lanes; break;
    case PIPE_XU: counters[COUNT_XU_LANES] += lanes; break;
    case PIPE_LSU_SHARED: counters[COUNT_SHARED_WORDS] += lanes * data_words(op); break;
    case PIPE_LSU_GLOBAL: counters[COUNT_L1_WORDS] += lanes * data_words(op); break;
    case PIPE_FMA_HEAVY:
        if (op->in->timing == CLASS_FP32_PAIR)
            counters[COUNT_FP32_LANES] += 2 * lanes;
        else
            counters[op->in->timing == CLASS_HALF ? COUNT_HALF_LANES : COUNT_IMAD_LANES] += lanes;
        break;
    case PIPE_TENSOR: // the tensor cores count their own cycles, but not those of these two
        if (op->in->timing == CLASS_HALF_MMA)
            counters[COUNT_HALF_LANES] += lanes;
        else if (op->in->timing == CLASS_DMMA)
            counters[COUNT_TENSOR_DOUBLE_CYCLES] += tally_executed(tally) * op->interval;
        break;
    default: break;
    }
}

Activity activity_of(const Config *config, const Figures *figures) {
    const uint64_t *c = figures->counters;
    double seconds = (double)figures_time(figures) / (config->gpu.clock * 1e6);
    // An SM counts its own cycles, which tensor work makes longer.
    double active_sms = (double)c[COUNT_SM_ACTIVE_CYCLES] / (double)MAX(figures->cycles, 1);
    const uint64_t events[COST_COUNT] = {
        [COST_BLOCK] = c[COUNT_BLOCKS],
        [COST_ISSUE] = tally_executed(&figures->tally),
        [COST_CHANGE] = c[COUNT_CLASS_CHANGES],
        [COST_REGISTER] = c[COUNT_REGISTER_ACCESSES],
        [COST_ALU] = c[COUNT_ALU_LANES],
        [COST_FP32] = c[COUNT_FP32_LANES],
        [COST_IMAD] = c[COUNT_IMAD_LANES],
        [COST_HALF] = c[COUNT_HALF_LANES],
        [COST_FP64] = c[COUNT_FP64_LANES],
        [COST_XU] = c[COUNT_XU_LANES],
        [COST_TENSOR] = c[COUNT_TENSOR_CYCLES] + c[COUNT_TENSOR_DOUBLE_CYCLES],
        [COST_SHARED] = c[COUNT_SHARED_WAVEFRONTS],
        [COST_SHARED_WORD] = c[COUNT_SHARED_WORDS],
        [COST_L1_WORD] = c[COUNT_L1_WORDS],
        [COST_L1] = c[COUNT_LSU_WAVEFRONTS] - MIN(c[COUNT_SHARED_WAVEFRONTS], c[COUNT_LSU_WAVEFRONTS]),
        [COST_REQUEST] = c[COUNT_CROSSBAR_REQUESTS],
        [COST_CROSSBAR] = c[COUNT_CROSSBAR_SECTORS],
        [COST_L2] = c[COUNT_L2_SECTORS],
        [COST_DRAM_READ] = c[COUNT_DRAM_SECTORS_READ],
        [COST_DRAM_WRITE] = c[COUNT_DRAM_SECTORS_WRITTEN],
        [COST_DRAM_ROW] = c[COUNT_DRAM_ROWS_OPENED]};
    Activity activity;
    for (EnergyCost cost = 0; cost < COST_COUNT; cost++)
        activity.of[cost] = (double)events[cost] * PICO;
    activity.of[COST_IDLE] = seconds;
    activity.of[COST_ACTIVE_SM] = active_sms * seconds;
    return activity;
}

Energy energy_of(const Config *config, const Figures *figures) {
    if (config->energy.basis == ENERGY_NONE || config->timing.mode == TIMING_NONE ||
        figures->lacks_counters || !figures_time(figures))
        return (Energy){.seconds = NAN, .joules = NAN, .watts = NAN};
    Activity activity = activity_of(config, figures);
    Energy energy = {.seconds = activity.of[COST_IDLE]};
    for (EnergyCost cost = 0; cost < COST_COUNT; cost++) {
        double joules = activity.of[cost] * config->energy.costs[cost];
        energy.parts[PART_OF[cost]] += joules;
        energy.joules += joules;
    }
    energy.watts = energy.joules / energy.seconds;
    return energy;
}
