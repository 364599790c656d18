#include "sim/sm/sm.h"

void mio_create(Sm *sm) {
    sm->mio.next_step_at = NEVER;
    sm->mio.shares[0] = sm->config->queue.mio;
    sm->mio.shares[1] = sm->config->queue.global;
    sm->mio.spare_places = sm->config->queue.lsu / sm->config->sm.subcores;
    int places = 2 << highest_bit(
                     (uint64_t)(sm->config->queue.mio + sm->config->queue.global + sm->mio.spare_places - 1));
    sm->mio.last_place = (unsigned)places - 1;
    sm->mio.queue_count = sm->subcore_count > USUAL_SUBCORES ? SUBCORE_LIMIT : USUAL_SUBCORES;
    sm->mio.entries = NEW(&sm->arena, LsuEntry, (unsigned)places * sm->mio.queue_count);
    for (int subcore = 0; subcore < SUBCORE_LIMIT; subcore++)
        sm->mio.first_ready_at[subcore] = NEVER;
}

LsuEntry *mio_new_entry(Sm *sm, Warp *warp, Op *op) {
    MioQueue *queue = &sm->mio.queues[warp->subcore];
    // Starting afresh whenever it can keeps the ring in few of the CPU's cache lines.
    queue->first = queue->count ? queue->first : 0;
    LsuEntry *entry = mio_entry_at(&sm->mio, warp->subcore, queue->count);
    // The next one is read back as soon as it is written, and the CPU would then wait for its line.
    cpu_prefetch_for_write(mio_entry_at(&sm->mio, warp->subcore, queue->count + 1));
    entry->warp = warp;
    entry->op = op;
    entry->kind = LSU_ON_CHIP;
    entry->sends = entry->is_local = false;
    entry->wavefronts = entry->planes = 1;
    entry->lines.count = entry->lines.sectors = 0;
    return entry;
}

static inline Taker taker_of(const LsuEntry *entry) {
    if (entry->op->pipe == PIPE_ADU)
        return TAKER_BARRIERS;
    if (entry->kind >= MIO_MBARRIER)
        return entry->kind == MIO_TMA ? TAKER_TMA : TAKER_MBARRIERS;
    return entry->kind == LSU_ON_CHIP ? TAKER_LSU : TAKER_LSU_WITH_ROOM;
}

static inline void note_first(Mio *mio, int subcore, const LsuEntry *entry) {
    mio->first_ready_at[subcore] = entry->ready_at;
    mio->first_taker[subcore] = taker_of(entry);
}

void mio_note_room(Sm *sm) {
    if (lsu_is_full(&sm->lsu))
        sm->mio.spares_until = sm->now + sm->config->memory.crossbar.latency;
    sm->mio.takes_at[TAKER_LSU_WITH_ROOM] = lsu_is_full(&sm->lsu) ? NEVER : sm->mio.takes_at[TAKER_LSU];
}

// An LSU that waits for replies takes nothing here, as it cannot know when it will go on. Its own queue would
// fill meanwhile, so each sub-core gets its part of those places.
static inline int share_of(const Mio *mio, bool is_global, Cycle now) {
    bool has_spares = is_global && (now < mio->spares_until || mio->takes_at[TAKER_LSU_WITH_ROOM] == NEVER);
    return mio->shares[is_global] + (has_spares ? mio->spare_places : 0);
}

static inline Cycle can_leave_at(const Mio *mio, int subcore) {
    Cycle ready_at = mio->first_ready_at[subcore], takes_at = mio->takes_at[mio->first_taker[subcore]];
    return MAX(ready_at, takes_at);
}

void mio_enqueue(Sm *sm, Subcore *sub, LsuEntry *entry, Cycle now) {
    Mio *mio = &sm->mio;
    Warp *warp = entry->warp;
    const Op *op = entry->op;
    MioQueue *queue = &mio->queues[warp->subcore];
    bool is_global = op->pipe == PIPE_LSU_GLOBAL;
    // A frozen sub-core reads no registers for the queue either.
    entry->ready_at = MAX(now + 1, queue->operands_free_at + sub->frozen_cycles);
    sub->frozen_cycles = 0;
    queue->operands_free_at =
        entry->ready_at + MAX(op->register_reads, 1) * sm->config->queue.operand_interval;
    mio_claim_boards(entry);
    if (++queue->counts[is_global] >= share_of(mio, is_global, now)) {
        gate_close(sub, op->gate, NEVER, now);
        queue->is_closed[is_global] = true;
    }
    if (++queue->count == 1) {
        note_first(mio, warp->subcore, entry);
        mio->next_step_at = MIN(mio->next_step_at, can_leave_at(mio, warp->subcore));
    }
}

static void use_barrier_unit(Sm *sm, const LsuEntry *entry, Cycle now) {
    Warp *warp = entry->warp;
    sm->mio.takes_at[TAKER_BARRIERS] = now + entry->op->interval;
    board_resolve(&warp->boards, entry->op->write_board, entry->op, false, now - 1 + entry->op->latency);
    board_resolve(&warp->boards, DRAIN_BOARD, entry->op, false, now);
    if (entry->kind == MIO_BARRIER) // else only some of its lanes have come
        barrier_arrive(sm, warp, &entry->arrival, entry->threads, now - 1);
    else if (entry->kind == MIO_CLUSTER_BARRIER)
        cluster_arrive(sm, warp, now);
}

APART static void use_async_unit(Sm *sm, const LsuEntry *entry, Cycle now) {
    sm->mio.takes_at[taker_of(entry)] = now + entry->op->interval;
    if (entry->kind == MIO_TMA)
        tma_take(sm, entry->copy, now);
    else
        mbarrier_take(sm, entry, now);
}

static inline void hand_over(Sm *sm, const LsuEntry *entry, Cycle now) {
    const Config *config = sm->config;
    const Op *op = entry->op;
    bool is_global = op->pipe == PIPE_LSU_GLOBAL;
    // That of a commit stands for the sources of the copies before it.
    if (op->read_board != NO_SCOREBOARD && !(entry->kind == MIO_TMA && entry->copy->kind == BULK_COMMIT))
        board_resolve(&entry->warp->boards, op->read_board, op, is_global,
                      now - 1 + config->queue.read_latency +
                          op->register_reads * config->queue.operand_interval);
    if (op->pipe == PIPE_ADU) {
        use_barrier_unit(sm, entry, now);
    } else if (entry->kind >= MIO_MBARRIER) {
        use_async_unit(sm, entry, now);
    } else {
        sm->mio.takes_at[TAKER_LSU] = lsu_take(sm, entry, now);
        mio_note_room(sm);
    }
    warp_reconsider(sm, entry->warp);
}

void mio_pass_by(Sm *sm, const LsuEntry *entry, Cycle now) {
    hand_over(sm, entry, now);
}

// Only for speed. The entries may have waited since an earlier window.
static inline void foresee_queue(const Sm *sm, int subcore) {
    l1_foresee_all(&sm->lsu.l1, &mio_entry_at(&sm->mio, subcore, 0)->lines);
    if (sm->mio.queues[subcore].count > 1)
        mio_foresee_lines(mio_entry_at(&sm->mio, subcore, 1));
}

static void leave(Sm *sm, int subcore, Cycle now) {
    MioQueue *queue = &sm->mio.queues[subcore];
    const LsuEntry *entry = mio_entry_at(&sm->mio, subcore, 0);
    const Op *op = entry->op;
    bool is_global = op->pipe == PIPE_LSU_GLOBAL;
    hand_over(sm, entry, now);
    if (--queue->counts[is_global] < share_of(&sm->mio, is_global, now) && queue->is_closed[is_global]) {
        gate_reopen(sm, &sm->subcores[subcore], op->gate, now);
        queue->is_closed[is_global] = false;
    }
    queue->first = (queue->first + 1) & sm->mio.last_place;
    if (--queue->count) {
        note_first(&sm->mio, subcore, mio_entry_at(&sm->mio, subcore, 0));
        if (sm->cold)
            foresee_queue(sm, subcore);
    } else {
        sm->mio.first_ready_at[subcore] = NEVER;
    }
}

static inline Cycle next_leave(const Mio *mio, int queues) {
    Cycle next = NEVER;
    for (int subcore = 0; subcore < queues; subcore++)
        next = MIN(next, can_leave_at(mio, subcore));
    return next;
}

// Each queue is asked once, in turn.
INLINE void step_queues(Sm *sm, int queues, Cycle now) {
    Mio *mio = &sm->mio;
    Cycle next = now;
    for (unsigned turn = mio->turn, passed = 0; next <= now;) {
        unsigned due = 0;
        for (int subcore = queues - 1; subcore >= 0; subcore--)
            due = 2 * due + (can_leave_at(mio, subcore) <= now);
        due = (due | due << queues) >> turn & low_bits(queues) & ~passed;
        if (due) {
            int subcore = (int)((turn + (unsigned)lowest_bit(due)) % (unsigned)queues);
            passed = due ^ (due - 1);
            leave(sm, subcore, now);
            mio->turn = (unsigned)subcore + 1;
        }
        next = MAX(next_leave(mio, queues), due ? 0 : now + 1);
    }
    mio->next_step_at = next;
}

APART static void step_many_queues(Sm *sm, Cycle now) {
    step_queues(sm, SUBCORE_LIMIT, now);
}

WHOLE void mio_step(Sm *sm, Cycle now) {
    if (sm->mio.queue_count == USUAL_SUBCORES)
        step_queues(sm, USUAL_SUBCORES, now);
    else
        step_many_queues(sm, now);
}
