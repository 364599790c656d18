// What the model counts: for each instruction, and for the memory system.
#ifndef SIM_COUNTERS_H
#define SIM_COUNTERS_H

#include "base/bits.h"

typedef enum {
#define STALL(name, ...) STALL_##name,
#include "sim/stalls.def"
    STALL_COUNT
} Stall;

typedef struct {
    const char *key;
    char letter;     // in a terminal's timeline
    unsigned colour; // 0xRRGGBB, in every picture
    const char *meaning;
} StallName;

extern const StallName STALL_NAMES[STALL_COUNT];

// A stall is charged to the instruction that waits to issue, as Nsight Compute's samples are.
typedef struct {
    uint64_t stalls[STALL_COUNT];        // warp-cycles; STALL_SELECTED is the number of executions
    uint64_t inactive_lanes, idle_lanes; // the second counts those with a false guard too
    uint64_t splits;                  // executions after which some active lanes went another way, or exited
    uint64_t branches, branch_splits; // the executions and the splits of branches alone
    uint64_t bank_conflicts, sectors;
} Tally;

typedef enum {
    COUNT_SM_ACTIVE_CYCLES,      // with a block resident, over all SMs
    COUNT_LONGEST_ACTIVE_CYCLES, // of the SM that has most of those
    COUNT_SUBCORE_ACTIVE_CYCLES, // with a warp resident, over all sub-cores
    COUNT_BUSIEST_ISSUES,        // of the busiest sub-core of each SM
    COUNT_BLOCKS,
    COUNT_STARVATION_PICKS, // that the guard made in place of the policy
    COUNT_RESIDENT_CYCLES,  // over all warps
    COUNT_TENSOR_CYCLES,    // in which the tensor cores work, over all sub-cores
    COUNT_LOST_CYCLES,      // of the full clock, that no GPC has made as tensor work had slowed them all
    COUNT_LSU_WAVEFRONTS,
    COUNT_SHARED_WAVEFRONTS,
    COUNT_GLOBAL_LOAD_SECTORS,
    COUNT_GLOBAL_STORE_SECTORS,
    COUNT_L1_SECTORS,
    COUNT_L1_SECTOR_HITS,
    COUNT_L2_SECTORS,
    COUNT_L2_SECTOR_HITS,
    COUNT_L2_ATOMICS,
    COUNT_L2_REPEATED_ATOMICS, // on a sector that the one before in their slice has updated too
    COUNT_DRAM_SECTORS_READ,
    COUNT_DRAM_SECTORS_WRITTEN,
    COUNT_DRAM_ROWS_OPENED,
    COUNT_CROSSBAR_REQUESTS,
    COUNT_CROSSBAR_SECTORS,
    // The rest come from the tallies of a launch that has ended, and serve its energy.
    COUNT_CLASS_CHANGES,
    COUNT_REGISTER_ACCESSES, // each of one lane's register
    COUNT_ALU_LANES,
    COUNT_FP32_LANES,
    COUNT_IMAD_LANES,
    COUNT_HALF_LANES,
    COUNT_FP64_LANES,
    COUNT_XU_LANES,
    COUNT_SHARED_WORDS, // each a register of one lane that is loaded or stored
    COUNT_L1_WORDS,
    COUNT_TENSOR_DOUBLE_CYCLES, // which COUNT_TENSOR_CYCLES leaves out
    COUNTER_COUNT
} Counter;

void tally_add(Tally *sum, const Tally *part);
uint64_t tally_warp_cycles(const Tally *tally);

static inline uint64_t tally_executed(const Tally *tally) {
    return tally->stalls[STALL_SELECTED];
}

static inline uint64_t tally_active_lanes(const Tally *tally) {
    return tally_executed(tally) * WARP_SIZE - tally->inactive_lanes;
}

static inline uint64_t tally_guarded_lanes(const Tally *tally) {
    return tally_executed(tally) * WARP_SIZE - tally->idle_lanes;
}

#endif
