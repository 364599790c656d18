// The executor: the values that a warp holds, and running one instruction on them. It knows no cycles.
#ifndef ISA_EXECUTOR_H
#define ISA_EXECUTOR_H

#include "base/access.h"
#include "base/system/cache.h"
#include "isa/async.h"
#include "isa/external.h"
#include "isa/instruction.h"
#include "isa/tensor_memory.h"
#include "isa/texture.h"

enum { BLOCK_BARRIER_COUNT = 16, FAULT_TEXT_SIZE = 512 };

// `bytes` is NULL for a bank that the input does not supply.
typedef struct {
    const uint8_t *bytes;
    uint32_t size;
    // For each word at the bank's start whose value is not known, such as some of the driver's, this says
    // what it is.
    uint32_t doubted_bytes;
    const char **doubts;
    uint64_t address; // of bank 0's copy in global memory, or 0 if its code takes none
} ConstantBank;

// Of a read's first or last word; NULL if both have known values.
static inline const char *constant_doubt(const ConstantBank *bank, uint32_t offset, uint32_t size) {
    if (offset >= bank->doubted_bytes)
        return NULL;
    const char *first = bank->doubts[offset / 4];
    return first ? first : bank->doubts[MIN(offset + size - 1, bank->doubted_bytes - 1) / 4];
}

static inline bool constant_is_known(const ConstantBank *bank, uint32_t offset, uint32_t size) {
    return (uint64_t)offset + size <= bank->size && !constant_doubt(bank, offset, size);
}

// It holds the __constant__ variables.
enum { USER_BANK = 3 };

// Bank 4 holds the addresses of __device__ variables. Code loads some that it seldom uses, such as that of
// the table for large sines. So if the bank is absent, c[0x4][8 n] reads as an address in the n-th stretch
// after the one at ABSENT_VARIABLES, and only an access there faults. The first stretch stands for bank 3.
enum { ADDRESS_BANK = 4, ABSENT_STRETCH_BITS = 40 };
#define ABSENT_VARIABLES ((uint64_t)1 << 62)

// What the special registers tell a warp about its place.
typedef struct {
    uint32_t block[3];      // in the grid
    uint32_t block_size[3]; // in threads
    uint32_t first_thread;  // in the block, counted along x, then y, then z
    uint32_t rank;          // of the block, in its cluster
    uint32_t sm, slot;
    uint32_t sm_slots;    // that the SM has for warps
    int32_t shared_bytes; // of the block, in whole units; NOT_STATED if the input does not tell
} WarpPlace;

// A warp's arrival at one of its block's barriers. It fits a register of the CPU.
typedef struct {
    LaneMask votes;   // for a barrier that counts a predicate
    uint16_t threads; // that take part; 0 means all that are left in the block
    uint8_t barrier;
    bool waits : 1;
    bool needs_all : 1; // its answer is true only if every thread voted so
} Arrival;

// What a completed barrier tells the warps that waited.
typedef struct {
    uint32_t votes, threads;
} BarrierCount;

// Lanes that are not running keep their own program counters. Each is ready to run, or parked at a BSYNC,
// a WARPSYNC or a block barrier.
typedef struct {
    LaneMask parked;
    LaneMask yielded; // ready, but no BSYNC waits for them
    int last_yielded;
    LaneMask at_warpsync, at_block_barrier;
    LaneMask at_cluster_barrier; // have arrived there ahead of the others, and are not parked
    LaneMask met;                // woken at a WARPSYNC, which they will now pass
    LaneMask collective;         // of those at a WARPSYNC: they go on at one place, wherever each waits
    int collective_lane;         // a lane of the group whose place that is
    LaneMask pooled;             // set aside at an instruction at which ready lanes already stood
    LaneMask members[CONVERGENCE_BARRIER_COUNT], at_bsync[CONVERGENCE_BARRIER_COUNT];
    // A lane's entry in these is written before it is read, so a new warp need not clear them.
    uint32_t pc[WARP_SIZE];
    LaneMask warpsync_with[WARP_SIZE];
    Row after_collective;
    Row parked_words[2]; // Rpc
} Divergence;

// Most instructions need only one line of the CPU's cache, from URZ to PT, and barriers the next two.
struct WarpState {
    WarpPlace place;
    void *stream; // its place in a trace that is written or replayed; NULL until its first instruction
    TensorMemory *tensor_memory;                             // its block's, if its code uses that
    _Alignas(CPU_LINE_BYTES) uint32_t ur[UNIFORM_COUNT + 2]; // URZ reads as zero, as a pair too
    uint32_t pc;     // the index of the next instruction of the active lanes
    LaneMask active; // running together
    Row *r;
    const ConstantBank *banks;
    LaneMask p[PREDICATE_COUNT]; // a uniform predicate is all lanes or none
    LaneMask alive;              // not exited
    uint32_t code_size;
    Arrival arrival;
    BarrierCount barrier_count;
    Divergence divergence;
};
_Static_assert(offsetof(WarpState, ur[URZ]) / CPU_LINE_BYTES == offsetof(WarpState, p[PT]) / CPU_LINE_BYTES,
               "URZ and PT share a line");

// Why a kernel has stopped, as far as CUDA tells causes apart.
typedef enum { FAILURE_OTHER, FAILURE_ADDRESS, FAILURE_ALIGNMENT, FAILURE_ASSERTION } Failure;

// Working space for the instruction in hand. Each thread has one, for all warps.
struct Executor {
    WarpState *warp;
    const Instruction *in;
    LaneMask lanes; // active, with a true guard
    Cycle clock;    // what a clock read returns: the pipeline sets it
    double ns_per_cycle;
    const TextureTable *textures; // or NULL
    // The bytes of a texel as they were at the last commit; NULL outside global memory.
    const uint8_t *(*texel_at)(void *memory, uint64_t address);
    void *memory;
    uint32_t sleep_ns;
    ExternalCall callee;
    bool faulted;
    Failure failure;
    Row scratch[OPERAND_LIMIT][2];
    Access access;
    Wgmma wgmma;
    Bulk bulk;
    TensorOrder tensor_order;
    char fault[FAULT_TEXT_SIZE];
};

// The warp has been given its place. `registers` has a zeroed row for each that the program uses.
void executor_start_warp(WarpState *warp, const Program *program, Row *registers, const ConstantBank *banks);

static inline LaneMask predicate_value(const WarpState *warp, const Operand *operand) {
    return warp->p[operand->index] ^ (operand->flags & OPERAND_INVERT ? ALL_LANES : 0);
}

// Those that the instruction would name now, without running it. Returns the lanes that have one.
LaneMask executor_global_addresses(const WarpState *warp, const Instruction *in,
                                   uint64_t addresses[WARP_SIZE]);

// Runs the instruction at the warp's pc, which the caller has looked up.
static inline Effect executor_run(Executor *x, WarpState *warp, const Instruction *in) {
    x->warp = warp;
    x->in = in;
    x->lanes = warp->active & predicate_value(warp, &in->guard);
    warp->pc++;
    if (!x->lanes)
        return EFFECT_NONE;
    Effect effect = in->handler(x);
    return x->faulted ? EFFECT_FAULT : effect;
}

// Of a matrix of 8 by 8 halves, whose rows lie in four lanes each.
static inline void transpose_halves(const Row *matrix, Row *restrict transposed) {
    EACH_LANE(l) {
        int from = l % 4 * 8 + l / 8, shift = l / 4 % 2 * 16;
        transposed->u[l] = (matrix->u[from] >> shift & 0xffff) | matrix->u[from + 4] >> shift << 16;
    }
}

// isa/answer.c. Gives the warp the answer to an access that `in` made: a load's or an atomic's data.
void executor_take_answer(WarpState *warp, const Instruction *in, const Access *access);

// What a fault says about an absent constant bank.
#define ABSENT_BANK_REMEDY                                                                               \
    "the input does not hold that constant bank; give 'code' the cubin or the output of cuobjdump -elf " \
    "-sass, or add a [symbol] section with 'at' or 'pointer_at'"

// Stops the run. The caller adds the warp and the instruction to the message.
Effect executor_fault(Executor *x, const char *format, ...) PRINTF_LIKE(2);

#endif
