// A program made ready for the pipeline: its instructions' timing in dense form, and its constants.
#ifndef SIM_CODE_CODE_H
#define SIM_CODE_CODE_H

#include "base/system/cache.h"
#include "isa/executor.h"
#include "isa/module/module.h"
#include "sim/config.h"
#include "sim/counters.h"

enum { REGISTER_BANKS = 2, NO_REGISTER = -1 };
enum { CODE_LINE_BYTES = 128, CONSTANT_LINE_BYTES = 64 };
#define NOT_FETCHED UINT32_MAX
// The second FP32 pipe has a place after the gates. PIPE_FMA's gate is open when it or the heavy one is free.
enum { FMA_LITE = PIPE_COUNT, GATE_PLACES };

// The short ways to issue. Both are for pure instructions with a short stall count.
typedef enum {
    PATH_GENERAL,
    PATH_PIPE, // of fixed latency, and holding no scoreboard
    PATH_UNIT, // to the XU or the ADU
} IssuePath;

// What a trial of --explain changes in an instruction's timing. Its values stay the same.
typedef enum {
    RELIEF_NONE,
    RELIEF_COALESCED,   // its lanes' data lies side by side
    RELIEF_UNCONTENDED, // each lane's atomic has a word of its own
    RELIEF_NO_CONFLICTS,
    // The rest are for a trial in which some instructions are free, and take no time at all.
    RELIEF_PAID,
    RELIEF_FREE,
    RELIEF_BY_LANES, // it is paid for in the share of its executions that its active lanes are of all
    RELIEF_BY_WARPS, // likewise, by the share of its block's warps that wait at no barrier
} Relief;

// One instruction, as the pipeline sees it.
typedef struct {
    _Alignas(CPU_LINE_BYTES) const Instruction *in;
    uint16_t stall, interval, latency;
    uint8_t pipe, gate, gate_stall; // its Pipe, the one whose gate it passes, and the Stall of a wait there
    uint8_t takes[2];               // the place that it occupies: [1] while FMA_LITE is free
    uint8_t dispatch;               // cycles until the sub-core can issue again
    uint8_t long_reads;             // cycles past the window in which the tensor pipe reads its operands
    uint8_t collision_distance;     // an instruction that issues so much later may collide with it; or 0
    uint8_t waits, read_board, write_board; // as in Control
    uint8_t counted_board, counted_limit;   // DEPBAR waits until at most so many are outstanding
    // Register reads from each bank: [0] after another warp has issued, [1] with the reuse cache intact.
    uint8_t bank_reads[2][REGISTER_BANKS];
    uint8_t register_reads, register_writes;
    uint8_t descriptor; // that of its global address
    // A pure instruction only turns registers into registers. These count such ones from here on: all, and up
    // to the next that waits for a scoreboard.
    uint8_t pure_ahead, pure_to_wait;
    bool yields, is_guarded;
    uint8_t unneeded_ahead; // of those, how many in a row are unguarded and unneeded
    bool loads_banks;       // may hold up the next instruction's dispatch
    uint8_t path;           // IssuePath
    bool may_wait;          // for more than the stall count before it
    bool has_rare_pipe;     // any of rare_gate, collision_distance, takes_both_fma and lowers_clock
    bool is_unneeded : 1;   // nothing depends on its result
    bool lowers_clock : 1;  // an MMA, but for one of doubles
    bool branches : 1;
    bool meets : 1; // a BSYNC
    bool is_warpsync : 1;
    bool is_float : 1, swaps : 1; // of an atomic; the second compares first
    bool copies : 1;              // from global to shared memory
    bool closes_copies : 1;       // a group of those
    bool reaches_shared : 1;      // or uses its part of the LSU
    bool counts_lanes : 1;        // a shared atomic that adds all lanes on a word at once
    bool has_hints : 1;           // for the caches, among its modifiers
    bool leaves_l0 : 1;           // its jump finds nothing in the sub-core's instruction cache
    bool changes_class : 1;       // its timing class is not that of the instruction above it
    bool can_collide : 1;
    bool passes_barrier : 1; // issues while its warp waits at the barrier above
    bool takes_both_fma : 1;
    bool is_indexed : 1;          // an LDC whose address is in a register
    bool matches : 1;             // a MATCH.ANY
    bool is_indirect : 1;         // a branch whose target is in a register
    bool moves_words : 1;         // a plain load or store of whole words, in global or shared memory
    bool fetches : 1;             // looks in a cache even when it is reached from the instruction above
    uint8_t relief : 3;           // Relief
    uint16_t rare_gate;           // its gate's bit if it closes that, unless it is one of the three busiest
    uint32_t code_line, constant; // what it may miss in the caches, or NOT_FETCHED
    uint32_t tally_offset;        // in bytes, among a thread's tallies
    uint32_t registers_soon; // of the first 32, those that a warp uses from here on, until it may wait long
} Op;

// An instruction that another has waited for at a scoreboard.
typedef struct {
    int at;
    bool for_sources; // to be read, and not for its result
    uint64_t cycles;
} Cause;

typedef LIST(Cause) Causes;

// A kernel, or a role.
typedef struct {
    Program program;
    ConstantBank banks[CONSTANT_BANK_COUNT];
    int progress_register; // where a role counts its steps, or NO_REGISTER
    bool counts_scoreboards, uses_shared, uses_local;
    bool uses_tensor_cores;
    bool uses_tensor_memory, allocates_in_pairs;
    bool is_async;                   // uses mbarriers, WGMMA, TMA or a cluster
    bool fetches;                    // is longer than what a launch preloads
    Op *ops;                         // one for each instruction, and a last one that faults
    Tally *totals;                   // for each instruction, over the measured launches
    Causes *causes;                  // likewise, most cycles first; NULL unless they are observed
    struct Explanation *explanation; // NULL unless the run explains its kernels
} Code;

static inline uint32_t constant_address(uint32_t bank, uint32_t offset) {
    return bank * CONSTANT_BANK_BYTES + offset % CONSTANT_BANK_BYTES;
}

static inline void count_lanes(Tally *tally, LaneMask active, LaneMask guarded) {
    if (guarded != ALL_LANES) {
        tally->inactive_lanes += (uint64_t)count_bits(~active);
        tally->idle_lanes += (uint64_t)count_bits(~guarded);
    }
}

// `next_active` are the lanes that go on after it.
static inline void count_execution(Tally *tally, LaneMask active, LaneMask guarded, LaneMask next_active) {
    count_lanes(tally, active, guarded);
    if (next_active != active)
        tally->splits += next_active & active && active & ~next_active;
}

// op.c. Assigns the control codes that are missing, or all if the config says so, and builds the ops.
void code_prepare(Arena *arena, Code *code, const Config *config);

// Times the instruction as one of another class, of fixed latency.
void op_change_class(Op *op, TimingClass timing, const Config *config);

// Its last steps, in fetch.c and pure.c.
void code_mark_fetches(Arena *arena, Code *code, const Config *config);
void code_find_pure(Code *code);

// unneeded.c. Comes after code_prepare.
void code_find_unneeded(Arena *arena, Code *code);

// pure.c. Keeps instructions from being executed ahead of their issue, for blocks that may never issue them.
void code_forbid_running_ahead(Code *code);
// Makes every instruction pass through executor_run, when it issues.
void code_execute_at_issue(Code *code);

#endif
