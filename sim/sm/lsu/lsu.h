// The load/store unit: one pipeline through the shared-memory banks and L1, and the requests that are on
// their way to L2. It moves no data; sim/sm/lsu/access.c has done that at issue.
#ifndef SIM_SM_LSU_LSU_H
#define SIM_SM_LSU_LSU_H

#include "mem/l1.h"
#include "mem/port.h"
#include "mem/write_buffer.h"
#include "sim/sm/lsu/load_queue.h"
#include "sim/sm/lsu/mio.h"
#include "sim/sm/lsu/replies.h"

enum { NO_ITEM = -1 };

// A queue whose entries know when they will leave.
typedef struct {
    Cycle *leaves_at; // a ring
    int depth, oldest;
} Fifo;

// Returns when it has room for another.
static inline Cycle fifo_enter(Fifo *fifo, Cycle leaves_at) {
    fifo->leaves_at[fifo->oldest] = leaves_at;
    fifo->oldest = fifo->oldest + 1 == fifo->depth ? 0 : fifo->oldest + 1;
    return fifo->leaves_at[fifo->oldest];
}

// A global instruction that has passed the pipeline. A warp's loads end in order.
typedef struct {
    _Alignas(32) const Op *op;
    Cycle done_at;
    uint32_t place;             // in the load queue
    int next : 24;              // of its warp
    unsigned warp : 8;          // its index
    uint16_t requests, awaited; // how many it needs, and how many of those are unanswered
    uint16_t lines_awaited;     // of the second, those that come from L2
    unsigned wavefronts : 14;
    bool is_fence : 1, arrives : 1; // the second, at an mbarrier
} Load;

_Static_assert(sizeof(Load) == CPU_LINE_BYTES / 2, "an SM's loads are all fetched before each window");

typedef struct {
    int load, next;
} Waiter;

// One unanswered request.
typedef struct {
    uint16_t set;  // with `way`, the place in L1 that it fills
    int8_t way;    // or NO_WAY
    uint8_t flits; // of a posted request, or 0
    bool is_of_tma;
    uint8_t warp; // that of `load`
    int load;     // the first that waits for it, or NO_ITEM; or TMA's own number
    int next;     // the first Waiter of the others
} Ticket;

typedef struct {
    Cycle next_reply_at, drains_at; // the second, the write buffer's next line
    Cycle free_at;
    Fifo waiting, looked_up; // before the pipeline, and between the tags and the banks
    Cycle banks_free_at;     // once the loads that have passed the tags have their data too
    bool banks_are_written;  // by the last global instruction
    bool store_is_replayed;  // the one in hand
    Cycle last_barrier_at;
    Cycle fills_until;
    Ticks fill_replays, replays_owed; // for each fill, and the part of one that is left over
    Cycle returns_free_at[SUBCORE_LIMIT];
    L1 l1;
    Cycle fences_leave_at, fences_back_at; // of their latest round
    Port to_crossbar;
    Ticks request_ticks, write_flit_ticks;
    LoadQueue load_queue;
    int read_room, write_room; // for more requests, and for more flits of posted ones
    LIST(Ticket) tickets;
    LIST(Load) loads;
    LIST(Waiter) waiters;
    LIST(int) free_tickets, free_loads, free_waiters;
    LIST(Request) outbox; // in the order of their cycles, some of which may lie ahead
    Replies replies;
    WriteBuffer buffer;
} Lsu;

void lsu_create(Sm *sm);
// Empties L1, which keeps what `carve_out` bytes of shared memory leave.
void lsu_reset(Sm *sm, int carve_out);

// Queues the instruction, and works out its times. Returns when the LSU can take another.
Cycle lsu_take(Sm *sm, const LsuEntry *entry, Cycle now);

void lsu_note_fill(Sm *sm, Cycle now);
void lsu_note_barrier(Sm *sm, Cycle now);

static inline int lsu_in_flight(const Lsu *lsu) {
    return lsu->tickets.count - lsu->free_tickets.count;
}

// Then it takes only instructions that send no requests.
static inline bool lsu_is_full(const Lsu *lsu) {
    return lsu->read_room <= 0 || lsu->write_room <= 0 || load_queue_is_full(&lsu->load_queue);
}

// sim/sm/lsu/lines.c: takes a global instruction's lines through L1. `load` is what waits for them, or
// NO_ITEM.
void lines_visit(Sm *sm, const LsuEntry *entry, int load, Cycle now);

// sim/sm/lsu/writes.c: the write buffer.
void writes_add(Sm *sm, const LineWrite *write, Cycle now);
// A store has left the pipeline.
void writes_end_store(Sm *sm, Cycle now);
// Sends the lines that are due by then.
void writes_drain(Sm *sm, Cycle now);
unsigned writes_flush_line(Sm *sm, Line line, Cycle now); // returns the sectors of the write, if any
void writes_flush(Sm *sm, Cycle now);

// sim/sm/lsu/misses.c: requests, replies and the loads that wait for them.
int load_begin(Sm *sm, const LsuEntry *entry);
// Once its lines have been visited.
void load_use_banks(Sm *sm, int load, Cycle at, int wavefronts);
void load_await(Sm *sm, int load, int ticket);
// For all that the LSU has sent.
void load_await_writes(Sm *sm, int load);
// For the answer of another block.
void load_expect_answer(Sm *sm, int load);
// That answer, or a reply from L2.
void load_take_answer(Sm *sm, int number, Cycle now);
// The load waits for nothing more. If it is its warp's oldest, it ends, with those that have only waited for
// it.
void load_finish(Sm *sm, Warp *warp, int number);
// Each sends a request from cycle `earliest` on. The caller adds its hints.
Request *request_send_read(Sm *sm, RequestKind kind, Line line, unsigned sectors, Cycle earliest);
Request *request_send_write(Sm *sm, Line line, ByteMask bytes, Cycle earliest);
// It brings `carried` sectors of operands, or with 0 one lane's, which fit the request's own flit.
Request *request_send_atomic(Sm *sm, Line line, unsigned sectors, int carried, bool returns, Cycle earliest);
// The request takes none of L1's room, and its reply goes to tma_take_reply with the number.
void request_hand_to_tma(Sm *sm, const Request *request, int number);
void reply_expect(Sm *sm, uint32_t ticket, Cycle arrival);
// Before the SM runs the cycles up to `end`.
void replies_gather(Sm *sm, Cycle end);
void replies_take(Sm *sm, Cycle now);

#endif
