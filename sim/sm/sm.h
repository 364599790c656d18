// A streaming multiprocessor. It runs alone for a window of cycles; all that it exchanges with the rest of
// the chip is a message that takes longer than a window.
#ifndef SIM_SM_SM_H
#define SIM_SM_SM_H

#include "mem/values/journal.h"
#include "sim/call.h"
#include "sim/observe/observer.h"
#include "sim/sm/async/async.h"
#include "sim/sm/caches.h"
#include "sim/sm/lsu/faults.h"
#include "sim/sm/lsu/lsu.h"
#include "sim/sm/message.h"
#include "sim/sm/subcore.h"

#include <assert.h>

enum { WHEEL_SLOTS = 256 };

typedef struct {
    Warp *warps; // NULL until the context first uses the SM
    Block *blocks;
} ContextState;

// What each thread has to itself.
typedef struct {
    Executor executor;
    Tally *tallies; // of the launches in hand, for all instructions
    Causes *causes; // likewise; NULL unless they are observed
    Arena arena;    // for those
    bool is_used;
} Workbench;

static inline Causes *bench_causes(const Workbench *bench, const Op *op) {
    return &bench->causes[op->tally_offset / sizeof(Tally)];
}

typedef struct Watch Watch;

struct Sm {
    Cycle next_cycle;      // the first in which anything may happen, or NEVER
    Cycle now;             // only in the fast mode
    Cycle next_command_at; // or replay of faults, check of halted blocks, or asynchronous step
    // A resident warp is ready, in the wheel, or parked: waiting for something whose time is not yet known.
    WarpMask ready, parked, exited, resident, occupied;
    WarpMask stuck;         // of the ready ones: those that have found their MIO queue full
    WarpMask cold;          // those that other SMs may have pushed out of the CPU's cache
    WarpMask vacated;       // slots that a block has left, and none has taken since
    WarpMask far;           // due more than a turn ahead, and so kept beside the wheel
    Cycle next_far_at;      // no later than the first of those
    Cycle ready_charged_at; // when the cycles of all ready warps were last charged
    // Those of the thread that runs the SM in this window.
    Executor *executor;
    char *tallies;
    const Config *config;
    // Copies from the config of what every issue needs.
    const void *policy_params;
    int read_window;
    bool plain, failed;
    Subcore *subcore_at[SUBCORE_LIMIT]; // a load is cheaper than working out the address at each use
    int subcore_count;                  // that are looked at: at least USUAL_SUBCORES
    WarpMask wheel[WHEEL_SLOTS];
    Cycle adu_free_at;
    Faults faults;
    Mio mio;
    Lsu lsu;
    Caches caches;
    Warp *warps;
    Block *blocks;
    Watch *watch; // or NULL
    Observer *observer;
    Workbench *bench;

    ContextState *contexts, *context; // the one whose warps and blocks those are
    WarpMask halted;
    Cycle check_halted_at;
    bool notes_accesses;      // for a mechanism that flushes
    LIST(SmCommand) commands; // in order
    LIST(BlockEnd) ends;
    LIST(Call) calls;   // since the last commit
    LIST(Stray) strays; // one for each instruction
    Cycle launcher_free_at, active_since;
    uint64_t phase_salt; // 0 in a run whose warps enter their loops in step
    uint64_t warps_started, blocks_started;
    uint32_t *progress; // of a mix's warps, block by block

    Store *store;
    uint64_t counters[COUNTER_COUNT];
    int number;
    Journal journal;
    Arena arena, sparse; // the first is in the chip's slab; the second has what a program may leave untouched
    Subcore subcores[SUBCORE_LIMIT];
    bool has_tensor_code; // since it was made
    Async async;
    Cycle failed_at;
    Failure failure;
    Error error;
};

typedef LIST(Sm *) SmList;

Sm *sm_create(Arena *arena, const Config *config, Store *store, Observer *observer, int contexts, int number);
void sm_destroy(Sm *sm);

// Runs the cycles before `end`, unless the program fails first.
// `is_cold` only affects speed: many other SMs have run since this one did.
void sm_run(Sm *sm, Workbench *bench, bool is_cold, Cycle end);
// Only for speed: comes a while before a cold SM runs, on any thread.
void sm_foresee(const Sm *sm);

// Messages to the SM. Their cycles lie beyond those that it has run.
void sm_send_command(Sm *sm, const SmCommand *command);
void sm_send_reply(Sm *sm, uint32_t ticket, Cycle arrival);

// What follows joins the files of this folder.

static inline Tally *tally_of(const Sm *sm, const Op *op) {
    return (Tally *)(sm->tallies + op->tally_offset);
}

static inline void sm_take_bench(Sm *sm, Workbench *bench) {
    sm->bench = bench;
    sm->executor = &bench->executor;
    sm->executor->faulted = false; // by another SM, in this window
    sm->tallies = (char *)bench->tallies;
    bench->is_used = true;
}

static inline Subcore *warp_subcore(Sm *sm, const Warp *warp) {
    return sm->subcore_at[warp->subcore];
}

// issue/fast.c and issue/plain.c
// Each runs the cycles from `now` to before `end`, and returns the next in which anything may happen.
Cycle fast_run(Sm *sm, Cycle now, Cycle end);
Cycle plain_run(Sm *sm, Cycle now, Cycle end);
Stall warp_stall(const Sm *sm, const Warp *warp, Cycle now);

// issue/issue.c
// Issues `warp->op`, and executes it unless that has been done.
void issue(Sm *sm, Subcore *sub, Warp *warp, int slot, Cycle now);
// The same, for one that goes to the MIO queue.
void issue_to_queue(Sm *sm, Subcore *sub, Warp *warp, int slot, Cycle now);

// The same, for one that has been executed and takes the XU or the ADU.
void issue_to_unit(Sm *sm, Subcore *sub, Warp *warp, int slot, Cycle now);

// issue/freeze.c
// Freezes the sub-core after the warp's instruction. Returns the cycles that this adds to its stall count.
int freeze(Sm *sm, Warp *issuer, Cycle cycles, Cycle now);

// issue/wait.c
// Makes `op` the warp's next instruction.
void warp_advance(Sm *sm, Warp *warp, Op *op);
// Looks for the next instruction, and for its constant, in the caches.
void warp_fetch(Sm *sm, Warp *warp);
// Puts the warp in the wheel and charges its stalls up to then, or parks it.
void warp_schedule(Sm *sm, Warp *warp);
// Undoes that, for a warp in the wheel.
void warp_unschedule(Sm *sm, Warp *warp);
// Charges the warp's stalls up to `now` and no further, and takes it out of the wheel and the masks.
void warp_settle(Sm *sm, Warp *warp, Cycle now);

// issue/units.c
void use_xu(Sm *sm, Warp *warp, const Op *op, Cycle now);
// It reads the target of an indirect jump. Returns the cycles that this adds.
Cycle use_adu_for_jump(Sm *sm, Cycle now);
void use_adu(Sm *sm, Warp *warp, const Op *op, Cycle now);

// sm.c
void commands_take(Sm *sm, Cycle now);

// warm.c. For a cold SM, in place of replies_gather.
void sm_warm_up(Sm *sm, Cycle end);

// preempt.c
// The SM must be empty.
void sm_use_context(Sm *sm, int number);
void block_note_access(Block *block, const Store *store, const Access *access);
void blocks_stop(Sm *sm, Cycle now);
void blocks_check_halted(Sm *sm, Cycle now);
void blocks_resume(Sm *sm, Cycle now);

// block.c
void block_start(Sm *sm, const SmCommand *start, Cycle now);
// These two give a new block and its warps their first values. The first returns what the warps' places have
// in common.
WarpPlace block_clear(Sm *sm, Block *block, const SmCommand *start);
void warp_clear(Sm *sm, Warp *warp, Block *block, const WarpPlace *common, int number, int slot);
// Its bytes are zero only if it had to grow.
void *reserve_take(Sm *sm, Reserve *reserve, size_t size);
// Makes the warp hold at least `depth` bytes of each lane's stack.
void warp_grow_stack(Sm *sm, Warp *warp, int depth);
// Ends every warp where it stands, so that the counts are whole up to `now`. The SM runs no more.
void sm_cut_short(Sm *sm, Cycle now);
// These four serve a start and an end, and also a restore and a save.
void warp_enter(Sm *sm, Warp *warp, Cycle now);
void warp_leave(Sm *sm, Warp *warp, Cycle now);
void block_enter(Sm *sm, Block *block, Cycle now);
void block_leave(Sm *sm, Block *block, Cycle now);
void barrier_arrive(Sm *sm, Warp *warp, const Arrival *arrival, uint32_t threads, Cycle now);
void warp_exit(Sm *sm, Warp *warp, Cycle now);
void warp_retire(Sm *sm, Warp *warp, Cycle now);

// lsu/access.c
// Performs the executor's access and describes it in the entry. False, with the executor's fault, if it is
// bad.
bool access_perform(Sm *sm, Warp *warp, LsuEntry *entry, Cycle now);
// The same for one to shared memory that takes none of the banks' time.
bool access_perform_unbanked(Sm *sm, Warp *warp);

// watch.c. All but the first are only for an SM that has a watch.
void watch_create(Sm *sm);
int watch_pick(Sm *sm, Subcore *sub);
void watch_warp(Sm *sm, const Warp *warp, WarpEventKind kind, Cycle now);
// The instruction has found nothing of the line in L1, and has that place for it.
APART void watch_empty_line(Sm *sm, const LsuEntry *entry, Line line, int place, Cycle now);
BlockWork watch_block_end(Sm *sm, const Block *block);

// relief.c, for the trials of --explain.
// Gives a global access that has been performed other addresses, for the rest of its way.
void relief_move_access(Sm *sm, const Warp *warp, LsuEntry *entry, Extent *extent);
// Executes the free instructions from `next` on, and returns the first that must issue.
Op *relief_pass(Sm *sm, Warp *warp, Op *next, Cycle now);

// causes.c
// At the warp's issue: charges its scoreboard stall to the instructions that it waited for.
void causes_charge(Workbench *bench, const Warp *warp);

// call.c
// Notes the call that the executor has met. Returns when the warp goes on.
Cycle call_begin(Sm *sm, Warp *warp, Cycle now);

// diagnose.c
void warp_blame(const Warp *warp, const Op *op, const char *cause, Error *error);
void sm_fail(Sm *sm, const Warp *warp, Cycle now, const char *cause);
// For an instruction that another SM has issued.
void sm_fail_from_afar(Sm *sm, const Code *code, const Op *op, Cycle now, const char *cause);
// Keeps one for each instruction.
void sm_note_stray(Sm *sm, Stray stray);
// Adds a line that says where the warp stands and what it waits for.
void warp_describe(const Warp *warp, const char *other_wait, Error *error);
// Adds a line for each place where warps stand, up to `*lines` in all, and counts those down.
void sm_describe(const Sm *sm, Cycle now, int *lines, Error *error);

static inline Issuer issuer_of(const Warp *warp, const Op *op) {
    return (Issuer){warp->code, op, (uint32_t)warp->block->number, warp_in_block(warp)};
}

// For the timeline.
static inline void sm_note_unit(Sm *sm, UnitSpan span) {
    if (sm->plain)
        observer_note_unit(sm->observer, sm->number, span);
}

// Of a gate that was closed with no end in sight.
static inline void gate_reopen(Sm *sm, Subcore *sub, Pipe gate, Cycle now) {
    sub->opens_at[gate] = now;
    sm->stuck &= ~((WarpMask)sub->wanted_by[gate] << sub->first);
}

static inline void wheel_add(Sm *sm, Warp *warp, Cycle at) {
    warp->ready_at = at;
    sm->wheel[(uint64_t)at % WHEEL_SLOTS] |= warp_bit(warp);
}

static inline void wheel_remove(Sm *sm, const Warp *warp) {
    sm->wheel[(uint64_t)warp->ready_at % WHEEL_SLOTS] &= ~warp_bit(warp);
}

// Makes the instruction after the one that has issued the warp's next. Most wait for nothing but the stall
// count.
static inline void warp_go_on(Sm *sm, Subcore *sub, Warp *warp, int slot, Op *next, bool may_be_held) {
    warp_turn_to(sub, warp, slot, next);
    if (next->may_wait || may_be_held) {
        if (next->fetches)
            warp_fetch(sm, warp);
        warp_schedule(sm, warp);
    } else {
        tally_of(sm, next)->stalls[STALL_WAIT] += (uint64_t)(warp->wait_until - warp->since);
        wheel_add(sm, warp, warp->wait_until);
    }
}

// Those since the warp became ready: it has waited at its gate, or for its turn.
static inline void charge_ready_cycles(const Sm *sm, const Subcore *sub, Warp *warp, int slot, Cycle now) {
    Tally *tally = tally_of(sm, warp->op);
    uint16_t count = sub->passed_over.of_slot[slot], passed_over = (uint16_t)(count - warp->passed_over);
    warp->passed_over = count;
    tally->stalls[STALL_NOT_SELECTED] += passed_over;
    tally->stalls[warp->op->gate_stall] += (uint64_t)(now - warp->ready_at - passed_over);
}

// Has the CPU fetch what the warp is about to compute with.
static inline void warp_warm(Sm *sm, const Warp *warp) {
    sm->cold &= ~warp_bit(warp);
    cpu_prefetch_line(&warp->state.ur[4]);
    cpu_prefetch_line(&warp->state.alive);
    cpu_prefetch_line(&warp->state.divergence);
    EACH_BIT(row, warp->unexecuted->registers_soon) {
        cpu_prefetch_line(&warp->state.r[row].u[0]);
        cpu_prefetch_line(&warp->state.r[row].u[WARP_SIZE / 2]);
    }
}

static inline void warp_reconsider(Sm *sm, Warp *warp) {
    if (sm->parked & warp_bit(warp) && !(warp->boards.awaited & warp->boards.unresolved)) {
        sm->parked &= ~warp_bit(warp);
        warp_schedule(sm, warp);
        if (sm->cold & ~sm->parked & warp_bit(warp))
            warp_warm(sm, warp);
    }
}

// A cycle's phases before warps wake and issue.
static inline void sm_serve(Sm *sm, Cycle now) {
    if (sm->next_command_at <= now)
        commands_take(sm, now);
    if (sm->lsu.next_reply_at <= now)
        replies_take(sm, now);
    if (sm->mio.next_step_at <= now)
        mio_step(sm, now);
}

static inline Cycle sm_next_service(const Sm *sm) {
    return MIN(sm->next_command_at, MIN(sm->lsu.next_reply_at, sm->mio.next_step_at));
}

static inline int subcore_pick(Sm *sm, Subcore *sub, SlotMask eligible, bool is_watched, Cycle now) {
    if (!is_watched)
        return hw_choose(&sub->view, eligible, now, sm->policy_params, &sub->hw, 1);
    sub->view.now = now;
    sub->view.eligible = eligible;
    return watch_pick(sm, sub);
}

#endif
