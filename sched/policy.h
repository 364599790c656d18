// Warp-scheduling policies. The core decides which warps may issue; a policy only chooses among them.
// A new policy is one file in warp/ and one row in policies.def, or a shared object; see docs/policies.md.
#ifndef SCHED_POLICY_H
#define SCHED_POLICY_H

#include "base/bits.h"
#include "base/keys.h"

#include <stdbool.h>

// Shared objects are built against this file and base/keys.h. Raise this with any change to their types.
enum { POLICY_INTERFACE = 3 };

// A real GPU's scheduler has at most SLOT_LIMIT slots. With fewer sub-cores, each may have up to
// SLOT_CAPACITY.
enum { SLOT_LIMIT = 16, SLOT_CAPACITY = 64, NO_SLOT = -1 };

// A bit for each of a scheduler's warp slots.
typedef uint64_t SlotMask;

static inline SlotMask slot_bit(int slot) {
    return (SlotMask)1 << slot;
}

typedef enum {
    WAITS_BRIEFLY, // or not at all
    WAITS_FOR_MEMORY,
    WAITS_AT_BARRIER,
    WAITS_ASLEEP,
    WAITS_TO_RETIRE,
} WarpWait;

// The unit that an instruction goes to.
typedef enum {
    NEXT_ARITHMETIC, // of a fixed latency
    NEXT_TENSOR,
    NEXT_SPECIAL, // special functions, constants and special registers
    NEXT_CONTROL, // branches, and what goes to no unit
    NEXT_BARRIER, // of any kind, and fences
    NEXT_SHARED,  // shared memory and shuffles
    NEXT_GLOBAL,  // global and local memory, textures and TMA
} NextClass;

typedef struct {
    WarpWait wait;
    bool loads;        // its next instruction brings global or local memory into registers
    int pc, code_size; // in instructions
    NextClass next;
    LaneMask lanes; // that are active at that instruction
} WarpStatus;

// One scheduler's warps, in the cycle of a choice.
typedef struct SchedulerView {
    Cycle now;
    SlotMask eligible; // may issue now; never empty
    SlotMask resident;
    SlotMask yielded; // since their latest issue, by its yield flag or at a full queue
    int last;         // the slot that issued last, or NO_SLOT
    uint64_t seed;    // follows from the run's, and differs from every other scheduler's
    // Of a resident warp, and only within `pick`. It is worked out on demand, so that others do not pay.
    WarpStatus (*status)(const struct SchedulerView *view, int slot);
    uint64_t born[SLOT_CAPACITY];       // a resident warp's place in its SM's order of launch: lower is older
    uint64_t block_born[SLOT_CAPACITY]; // likewise, of its block
    // Of an eligible warp, and only within `pick`: how many 128-byte lines of global memory its next
    // instruction names, and unless `lines` is NULL their numbers. In a trace's replay that is always 0.
    int (*next_lines)(const struct SchedulerView *view, int slot, uint32_t lines[WARP_SIZE]);
    int scheduler; // its number in the SM
    void *shared;  // the same for all of an SM's schedulers, which pick in the order of their numbers
} SchedulerView;

typedef enum {
    WARP_LAUNCHED,
    WARP_ISSUED,
    WARP_RETIRED,
    WARP_AT_BARRIER,
    WARP_LEFT_BARRIER,
    WARP_MISSED_LINE, // its load found nothing of a line in L1
    WARP_LOST_LINE,   // a line that it had brought into L1 has made way for another
} WarpEventKind;

typedef struct {
    WarpEventKind kind;
    int slot;
    Cycle cycle;   // an L1 event is told when its instruction enters the LSU, so this may lie ahead
    uint32_t line; // of an L1 event: the number of the 128-byte line
} WarpEvent;

typedef struct {
    const char *name, *summary;
    const Key *keys; // optional; they fill a structure of `params_size` bytes
    size_t params_size;
    const void *defaults; // that structure, for a shared object: its keys are in no shipped config
    size_t state_size;    // each scheduler has this much to itself, zero at first

    // Returns an eligible slot, which then issues, or NO_SLOT to leave the cycle empty. It is called in the
    // cycles in which some warp is eligible, but for those that go to a starved warp.
    int (*pick)(const SchedulerView *view, const void *params, void *state);
    // Optional. The view's `now` and `eligible` are those of the latest choice.
    void (*notify)(const SchedulerView *view, const WarpEvent *event, const void *params, void *state);
    bool takes_any_slots; // of a shared object: it is written for SLOT_CAPACITY, and not only for SLOT_LIMIT
    size_t shared_size;   // of the view's `shared`, zero at first
} Policy;

// Ends the source of a shared object: EXPORT_POLICY(.name = "mine", .summary = "...", .pick = pick);
#define EXPORT_POLICY(...)                                                                     \
    __attribute__((visibility("default"))) const int wsim_policy_interface = POLICY_INTERFACE; \
    __attribute__((visibility("default"))) const Policy wsim_policy = {__VA_ARGS__}

#define POLICY(name) extern const Policy POLICY_##name;
#include "sched/policies.def"
#undef POLICY

// The first is the default. Ends in NULL.
extern const Policy *const POLICIES[];

static inline bool slot_is_in(SlotMask slots, int slot) {
    return slot != NO_SLOT && slots >> slot & 1;
}

static inline bool slot_is_eligible(const SchedulerView *view, int slot) {
    return slot_is_in(view->eligible, slot);
}

// The three usual choices among `slots`. Each is NO_SLOT if there are none.

static inline int oldest_of(const SchedulerView *view, SlotMask slots) {
    int oldest = NO_SLOT;
    EACH_BIT(slot, slots)
        if (oldest == NO_SLOT || view->born[slot] < view->born[oldest])
            oldest = slot;
    return oldest;
}

static inline int greedy_then_oldest(const SchedulerView *view, SlotMask slots) {
    return slot_is_in(slots, view->last) ? view->last : oldest_of(view, slots);
}

static inline int next_in_turn(const SchedulerView *view, SlotMask slots) {
    SlotMask later = slots & ~(SlotMask)low_bits(view->last + 1);
    return slots ? lowest_bit(later ? later : slots) : NO_SLOT;
}

#endif
