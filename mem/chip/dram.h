// A DRAM channel: a queue, a scheduler, a data bus, and banks with an open row and refresh. Rows are taken to
// be opened ahead, while their requests wait for the bus.
#ifndef MEM_CHIP_DRAM_H
#define MEM_CHIP_DRAM_H

#include "base/arena.h"
#include "base/system/cache.h"
#include "mem/line.h"
#include "mem/params.h"
#include "mem/port.h"
#include "mem/spread.h"

enum { NO_TICKET = -1 };

// What all channels have in common.
typedef struct {
    const MemoryParams *params;
    Ticks read_sector, write_sector, request;
    Ticks activate[2]; // for a read, and for a write
    Divisor row_lines, slice_channels, banks;
    uint32_t salt;
} Dram;

typedef struct {
    uint32_t open_row; // plus one
    Cycle opened_at;
    Cycle refresh_at; // the start of one that has not ended
} DramBank;

typedef struct {
    _Alignas(CPU_LINE_BYTES) Cycle choice_at; // of the scheduler's next, or NEVER
    int awaited;                              // requests with a ticket
    int first;                                // those before it have been served
    LIST(DramRequest) requests;               // the queue, and those that wait for room in it
    LIST(DramRequest) later;                  // writes whose data is still being completed, in order
    int first_later;
    Port bus, activations;
    const Dram *dram;
    DramBank *banks;
    DramView view;
    uint8_t queued_banks[DRAM_QUEUE_LIMIT + 1]; // of the queue's requests, to be matched at once
    uint64_t sectors_read, sectors_written, rows_opened;
    bool has_failed; // the scheduler has chosen a request that is not there
} DramChannel;

// A read has its data, or a posted request has found room in the queue.
typedef struct {
    int ticket;
    Cycle chosen_at, done_at;
} DramNews;

typedef LIST(DramNews) DramNewsList;

typedef struct {
    uint32_t channel, row; // the first among its slice's
} DramPlace;

// The salt gives rows their banks, and the refreshes their phase.
void dram_create(Dram *dram, const MemoryParams *params, uint32_t salt);
// The channels of one crew refresh in step. The seed is for the scheduler.
void channel_create(DramChannel *channel, Arena *arena, const Dram *dram, uint32_t crew, uint64_t seed);

// For a slice's line number `index`.
static inline DramPlace dram_locate(const Dram *dram, uint32_t index) {
    Division row = spread(divide(index, dram->row_lines).quotient, dram->slice_channels, ~dram->salt);
    return (DramPlace){row.remainder, row.quotient};
}

static inline bool channel_has_room(const DramChannel *channel) {
    return channel->view.count < channel->view.capacity;
}

// All choices before the request's cycle must have been made. A posted one has a ticket only if there is no
// room.
void channel_add(DramChannel *channel, Arena *arena, DramRequest request);

// For a write that is ready only from its `queued_at` on. It goes in with the first request from then.
void channel_add_later(DramChannel *channel, Arena *arena, DramRequest write);

// Makes the choice of `choice_at`, and adds news of the tickets that it answers. Their times leave out
// dram.latency.
void channel_choose(DramChannel *channel, Arena *arena, DramNewsList *news);

#endif
