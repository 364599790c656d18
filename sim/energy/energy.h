// Energy is the sum of what a run has counted, each count times its cost. It changes no timing.
#ifndef SIM_ENERGY_ENERGY_H
#define SIM_ENERGY_ENERGY_H

#include "sim/figures.h"

// PART(name, key, words)
#define ENERGY_PARTS(PART)                       \
    PART(IDLE, "idle", "the idle board")         \
    PART(ACTIVE_SMS, "active_sms", "active SMs") \
    PART(ISSUE, "issue", "issue")                \
    PART(REGISTERS, "registers", "registers")    \
    PART(ALU, "alu", "integers and logic")       \
    PART(FP32, "fp32", "FP32")                   \
    PART(IMAD, "imad", "integer products")       \
    PART(HALF, "half", "packed halves")          \
    PART(FP64, "fp64", "FP64")                   \
    PART(XU, "xu", "special functions")          \
    PART(TENSOR, "tensor", "tensor cores")       \
    PART(SHARED, "shared", "shared memory")      \
    PART(L1, "l1", "L1")                         \
    PART(CROSSBAR, "crossbar", "the crossbar")   \
    PART(L2, "l2", "L2")                         \
    PART(DRAM, "dram", "DRAM")

typedef enum {
#define PART(name, key, words) PART_##name,
    ENERGY_PARTS(PART)
#undef PART
        PART_COUNT
} EnergyPart;

typedef struct {
    const char *key, *words;
} PartName;

extern const PartName PART_NAMES[PART_COUNT];

// The joules that each cost would give if it were 1.
typedef struct {
    double of[COST_COUNT];
} Activity;

typedef struct {
    double seconds;
    double joules, watts; // NaN where the energy is not known
    double parts[PART_COUNT];
} Energy;

// Adds the lanes and registers of an instruction's executions to `counters`.
void count_operands(uint64_t counters[COUNTER_COUNT], const Op *op, const Tally *tally);

Activity activity_of(const Config *config, const Figures *figures);
// Not known for a GPU without figures, a run without timing, or a launch that has shared the GPU.
Energy energy_of(const Config *config, const Figures *figures);

#endif
