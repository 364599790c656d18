// The LSU's pipeline. It takes one instruction at a time. A load leaves it once its tags are looked up, and
// then waits its turn at the data banks.
#include "mem/chip/crossbar.h"
#include "sim/sm/sm.h"

static Fifo fifo_of(Arena *arena, int depth) {
    return (Fifo){NEW(arena, Cycle, depth), depth, 0};
}

void lsu_create(Sm *sm) {
    const MemoryParams *memory = &sm->config->memory;
    sm->lsu = (Lsu){.next_reply_at = NEVER,
                    .drains_at = NEVER,
                    .waiting = fifo_of(&sm->arena, sm->config->queue.lsu),
                    .looked_up = fifo_of(&sm->arena, sm->config->queue.l1),
                    .request_ticks = ticks_of(1 / memory->crossbar.sm_requests),
                    .write_flit_ticks = ticks_of(SECTOR_BYTES / memory->crossbar.sm_write_bandwidth),
                    .fill_replays = ticks_of(memory->l1.fill_replays),
                    .load_queue.capacity = (uint32_t)memory->l1.load_queue,
                    .write_room = memory->l1.writes_in_flight,
                    .buffer.writes = NEW(&sm->arena, LineWrite, WRITE_BUFFER_LIMIT)};
    l1_create(&sm->lsu.l1, &sm->arena, memory, ~splitmix64(sm->config->seed) + (uint64_t)sm->number);
}

void lsu_reset(Sm *sm, int carve_out) {
    const MemoryParams *memory = &sm->config->memory;
    l1_reset(&sm->lsu.l1, memory, carve_out);
    int lines = (int)(memory->l1.reads_in_flight * sm->lsu.l1.sets.value * memory->l1.ways) + 1;
    int share = crossbar_read_share(memory, sm->config->gpu.sms, sm->config->gpu.gpcs, sm->number);
    sm->lsu.read_room = sm->lsu.l1.is_off ? share : MIN(lines, share);
    mio_note_room(sm);
}

// One warp gets a wavefront only every few cycles, and its sub-core takes registers back no faster. Returns
// when this instruction's turn comes.
static Cycle start_return(Sm *sm, const LsuEntry *entry, Cycle start) {
    int interval = sm->config->queue.return_interval;
    int registers = MIN(entry->wavefronts, entry->op->register_writes);
    Cycle *free_at = &sm->lsu.returns_free_at[entry->warp->subcore];
    if (registers) {
        start = MAX(*free_at, start);
        *free_at = start + interval * registers;
    }
    start = MAX(start, entry->warp->wavefronts_done_at);
    entry->warp->wavefronts_done_at = start + interval * entry->wavefronts;
    return start;
}

static void finish_at(const LsuEntry *entry, Cycle done_at) {
    board_resolve(&entry->warp->boards, entry->op->write_board, entry->op, entry->op->pipe == PIPE_LSU_GLOBAL,
                  done_at);
    board_resolve(&entry->warp->boards, DRAIN_BOARD, entry->op, false, done_at);
}

static void hold_pipeline(Lsu *lsu, const LsuEntry *entry, Cycle start, Cycle cycles) {
    lsu->free_at = start + MAX(cycles, entry->op->interval);
}

// Shared memory takes turns with the loads that wait for the banks. This and the next return when the
// instruction leaves the LSU's queue.
static Cycle start_shared(Sm *sm, const LsuEntry *entry, Cycle start) {
    Cycle backlog = MAX(sm->lsu.banks_free_at - start, 0), returns_at = start_return(sm, entry, start);
    int pace = sm->config->queue.return_interval;
    int cycles = sm->async.tensor.banks_until > start ? tensor_stretch(sm, entry->wavefronts, start)
                                                      : entry->wavefronts;
    hold_pipeline(&sm->lsu, entry, start, cycles + MIN(backlog, entry->wavefronts));
    sm->lsu.banks_free_at = start + backlog + cycles;
    sm->counters[COUNT_LSU_WAVEFRONTS] += (uint64_t)entry->wavefronts;
    sm->counters[COUNT_SHARED_WAVEFRONTS] += entry->op->reaches_shared ? entry->wavefronts : 0;
    finish_at(entry, returns_at - 1 + entry->op->latency + MAX(pace * (entry->wavefronts - 1), cycles - 1));
    return returns_at;
}

// An SM has one round of fences under way at a time. Those that come before it leaves go with it.
APART static void start_fence(Sm *sm, int load, Cycle start) {
    const MemoryParams *memory = &sm->config->memory;
    Lsu *lsu = &sm->lsu;
    if (start >= lsu->fences_leave_at) {
        lsu->fences_leave_at = MAX(start, lsu->fences_back_at) + memory->l2.fence_gathering;
        lsu->fences_back_at = lsu->fences_leave_at + memory->crossbar.latency + memory->l2.fence_latency;
    }
    lsu->loads.items[load].done_at += MAX(lsu->fences_back_at, sm->async.sent_arrive_at) - start;
    writes_flush(sm, start);
    load_await_writes(sm, load);
}

// A load that hits needs only as many wavefronts as its data banks do. Anything else needs some for each pass
// at the tags, and an atomic as many again for what it returns.
static inline L1Cost cost_of(const Sm *sm, const LsuEntry *entry, bool hits) {
    const LineSet *lines = &entry->lines;
    int tag_banks = sm->config->memory.l1.tag_banks, size = entry->planes > 1 ? 4 : entry->size;
    L1Cost cost = {1, 1};
    if (lines->count > 1 && hits && entry->kind == LSU_LOAD)
        cost = (L1Cost){l1_passes(lines, tag_banks), size <= 4 ? l1_deepest_bank(lines) : 1};
    else if (lines->count > 1)
        cost = l1_cost(lines, entry->op->swaps ? 2 * size : size, tag_banks);
    // The lines of a wide atomic still meet in the data banks.
    if (lines->count > 1 && (entry->kind == LSU_ATOMIC || entry->kind == LSU_REDUCE) &&
        (size > 4 || entry->op->swaps)) {
        int narrow = l1_cost(lines, 4, tag_banks).wavefronts;
        cost.wavefronts = MAX(cost.wavefronts, narrow);
    }
    int wavefronts = MAX(entry->wavefronts, cost.wavefronts * entry->planes);
    return (L1Cost){cost.passes * entry->planes, entry->kind == LSU_ATOMIC ? 2 * wavefronts : wavefronts};
}

// A load is tried again in each cycle until the banks have turned round from a write. Returns how often.
static inline Cycle count_turn(Sm *sm, Cycle first_try) {
    Cycle replays = MAX(sm->lsu.banks_free_at + sm->config->memory.l1.turn_time - first_try, 0);
    sm->counters[COUNT_LSU_WAVEFRONTS] += (uint64_t)replays;
    return replays;
}

// Some fills find the banks busy, and make an access try again.
void lsu_note_fill(Sm *sm, Cycle now) {
    Lsu *lsu = &sm->lsu;
    lsu->fills_until = now + sm->config->memory.l1.fill_time;
    lsu->replays_owed += lsu->banks_free_at > now ? lsu->fill_replays : 0;
    sm->counters[COUNT_LSU_WAVEFRONTS] += (uint64_t)(lsu->replays_owed >> TICK_BITS);
    lsu->replays_owed %= TICKS_PER_CYCLE;
}

// A barrier passes through the LSU, unless that has done nothing since the last. Only the count is kept.
void lsu_note_barrier(Sm *sm, Cycle now) {
    if (sm->lsu.free_at > sm->lsu.last_barrier_at) {
        sm->counters[COUNT_LSU_WAVEFRONTS] += 2;
        sm->counters[COUNT_SHARED_WAVEFRONTS]++;
    }
    sm->lsu.last_barrier_at = now;
}

// Returns when they take the instruction. A load holds them for each of its registers, whatever lanes it has.
static inline Cycle use_banks(Sm *sm, const LsuEntry *entry, int load, int wavefronts, Cycle start) {
    Cycle banks_at = MAX(sm->lsu.banks_free_at, start), *paced = &entry->warp->wavefronts_done_at;
    int cycles = MAX(wavefronts, entry->kind == LSU_ON_CHIP ? 1 : entry->op->register_writes);
    if (sm->lsu.banks_are_written && entry->kind == LSU_LOAD)
        banks_at += count_turn(sm, banks_at);
    sm->lsu.banks_are_written = entry->kind == LSU_STORE || entry->kind == LSU_REDUCE;
    sm->lsu.banks_free_at = banks_at + cycles;
    *paced = MAX(banks_at, *paced);
    if (load != NO_ITEM)
        load_use_banks(sm, load, *paced, entry->kind == LSU_ATOMIC ? (cycles + 1) / 2 : cycles);
    *paced += sm->config->queue.return_interval * cycles;
    return banks_at;
}

static Cycle start_global(Sm *sm, const LsuEntry *entry, Cycle start) {
    Lsu *lsu = &sm->lsu;
    if (lsu->drains_at <= start)
        writes_drain(sm, start);
    bool returns = entry->kind != LSU_STORE && entry->kind != LSU_REDUCE && entry->kind != LSU_PREFETCH;
    int load = returns ? load_begin(sm, entry) : NO_ITEM;
    lines_visit(sm, entry, load, start);

    // A copy that bypasses L1 lands in shared memory as it arrives, not through this pipeline.
    bool copies = entry->op->copies;
    bool lands = copies && entry->kind == LSU_LOAD_UNCACHED;
    L1Cost cost = cost_of(sm, entry, returns && !lsu->loads.items[load].awaited);
    int wavefronts = lands ? 1 : cost.wavefronts;
    // A store's wavefronts that meet a fill at the banks are tried again.
    if (entry->kind == LSU_STORE && lsu->fills_until > sm->now)
        wavefronts += (int)MIN(wavefronts, lsu->fills_until - sm->now);
    wavefronts += lsu->store_is_replayed;
    lsu->store_is_replayed = false;
    Cycle banks_at = use_banks(sm, entry, load, wavefronts, start);
    uint64_t counted = lands || !entry->lines.count ? 0 : (uint64_t)wavefronts;
    sm->counters[COUNT_LSU_WAVEFRONTS] += counted + entry->op->closes_copies;
    sm->counters[COUNT_SHARED_WAVEFRONTS] += copies ? counted : 0;

    Cycle sent_at = entry->sends ? remote_send(sm, entry->packets, load, start) : start;
    if (entry->kind == LSU_FENCE_CHIP)
        start_fence(sm, load, start);
    if (entry->kind == LSU_INVALIDATE)
        l1_invalidate_all(&lsu->l1);
    if (returns) {
        Load *own = &lsu->loads.items[load];
        own->place = load_queue_add(&lsu->load_queue, own->lines_awaited > 0);
    }
    if (returns && !lsu->loads.items[load].awaited)
        load_finish(sm, entry->warp, load);
    else if (!returns)
        finish_at(entry, start - 1 + entry->op->latency);
    int held = returns ? cost.passes : wavefronts;
    Cycle room_at = fifo_enter(&lsu->looked_up, banks_at);
    hold_pipeline(lsu, entry, start, MAX(held, MAX(room_at, sent_at) - start));
    if (entry->kind == LSU_STORE)
        writes_end_store(sm, lsu->free_at);
    else if (lsu->buffer.used && entry->is_local)
        writes_flush(sm, start); // local stores gather only while no local load comes between them
    return start;
}

// An instruction that starts in the cycle after its issue, and takes one wavefront, has its class's latency.
Cycle lsu_take(Sm *sm, const LsuEntry *entry, Cycle now) {
    Lsu *lsu = &sm->lsu;
    Cycle start = MAX(now, lsu->free_at);
    // A generic access to shared memory does not wait for the warp's global loads.
    bool is_shared = entry->kind == LSU_ON_CHIP && entry->op->in->timing != CLASS_FENCE;
    Cycle leaves_at = is_shared ? start_shared(sm, entry, start) : start_global(sm, entry, start);
    Cycle room_at = fifo_enter(&lsu->waiting, leaves_at);
    return MAX(now + 1, room_at);
}
