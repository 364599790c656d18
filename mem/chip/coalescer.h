// L2's request coalescer: a read can be joined by reads of the same sectors that other SMs of its GPC send
// soon after it, and one reply serves them all. Each port that this spares has a table.
#ifndef MEM_CHIP_COALESCER_H
#define MEM_CHIP_COALESCER_H

#include "base/bits.h"
#include "mem/line.h"
#include "mem/params.h"

enum { COALESCER_BITS = 11, COALESCER_ENTRIES = 1 << COALESCER_BITS };

typedef struct {
    Line line;
    uint8_t gpc, sectors, readers;
    uint16_t sm;
    int wait;
    Cycle sent_at;
} WaitingRead;

static inline WaitingRead *coalescer_entry(WaitingRead *table, const Request *request) {
    return &table[splitmix64((uint64_t)request->line << 8 | request->gpc) >> (64 - COALESCER_BITS)];
}

// If it does, `wait` waits for the shared reply.
static inline bool coalescer_join(WaitingRead *read, const MemoryParams *params, const Request *request,
                                  Cycle now, Cycle *wait) {
    if (read->line != request->line || read->gpc != request->gpc || read->sm == request->sm ||
        request->sectors & ~read->sectors || read->readers >= params->l2.coalesced_reads ||
        now >= read->sent_at + params->l2.coalescer_time)
        return false;
    read->readers++;
    *wait = MAX(*wait, read->sent_at + read->wait - now);
    return true;
}

static inline void coalescer_note(WaitingRead *read, const Request *request, Cycle now, Cycle wait) {
    *read = (WaitingRead){request->line, request->gpc, request->sectors, 1, request->sm, (int)wait, now};
}

#endif
