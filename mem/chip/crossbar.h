// The crossbar between the SMs and L2, and through it everything that lies outside an SM.
#ifndef MEM_CHIP_CROSSBAR_H
#define MEM_CHIP_CROSSBAR_H

#include "base/system/cache.h"
#include "mem/chip/l2.h"
#include "mem/chip/tlb.h"

typedef struct {
    _Alignas(CPU_LINE_BYTES) Port to_sm; // threads serve different GPCs
    Cycle writes_done;                   // when the last was through its queues
    Tlb tlb;
} CrossbarSm;

typedef struct {
    _Alignas(CPU_LINE_BYTES) Port to_gpc;
    Port from_gpc, far, tlb;
    Port far_in_fact; // as `far`, but a miss takes its turn only when DRAM has its data
    Port far_writes;  // the half of it that writes always get
    Ticks far_sector; // in its SMs' share of the link between the partitions
    int *distances;   // to each slice
} CrossbarGpc;

typedef struct {
    const MemoryParams *params;
    CrossbarSm *sms;
    CrossbarGpc *gpcs;
    const uint8_t *sm_gpcs;
    Ticks sm_read_sector, gpc_read_sector, gpc_joined_sector, gpc_write_sector, tlb_miss;
    Divisor tlb_lines;
    L2 l2;
} Crossbar;

// How many unanswered reads the SM may have. Under load each CPC gets the same service, however many SMs it
// has.
int crossbar_read_share(const MemoryParams *params, int sms, int gpcs, int sm);

void crossbar_create(Crossbar *crossbar, Arena *arena, const MemoryParams *params, int sms, int gpcs,
                     const uint8_t *sm_gpcs, gsl_rng *random);

// A request's first step; those of l2.h follow. It changes nothing but the transaction.
static inline void crossbar_route(const Crossbar *crossbar, const Request *request,
                                  Transaction *transaction) {
    l2_route(&crossbar->l2, request, crossbar->sm_gpcs[request->sm], transaction);
}

// The last step, which changes only the SM's GPC and the transaction's waiter. Returns the cycle at which the
// reply reaches the SM, at least crossbar.latency after the request's own; or NEVER if it has a waiter.
Cycle crossbar_reply(const Crossbar *crossbar, const Transaction *transaction);
// The same, for a waiter that has been answered.
Cycle crossbar_reply_late(const Crossbar *crossbar, const DramWaiter *waiter, Cycle answered_at);

#endif
