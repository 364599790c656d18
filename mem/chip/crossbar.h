// The crossbar between the SMs and L2, and through it everything that lies outside an SM.
#ifndef MEM_CHIP_CROSSBAR_H
#define MEM_CHIP_CROSSBAR_H

#include "base/system/cache.h"
#include "mem/chip/l2.h"

typedef struct {
    _Alignas(CPU_LINE_BYTES) Port to_sm; // threads serve different GPCs
    Cycle writes_done;
} CrossbarSm;

typedef struct {
    _Alignas(CPU_LINE_BYTES) Port to_gpc;
    Port from_gpc;
    int *distances; // to each slice
    WaitingRead *waiting;
} CrossbarGpc;

typedef struct {
    const MemoryParams *params;
    CrossbarSm *sms;
    CrossbarGpc *gpcs;
    const uint8_t *sm_gpcs;
    uint8_t *sm_partitions;
    Ticks sm_read_sector, gpc_read_sector, gpc_joined_sector, gpc_write_sector;
    L2 l2;
} Crossbar;

// How many unanswered reads the SM may have. Under load each CPC gets the same service, however many SMs it
// has.
int crossbar_read_share(const MemoryParams *params, int sms, int gpcs, int sm);

// GPCs are dealt to L2's partitions in turn.
void crossbar_create(Crossbar *crossbar, Arena *arena, const MemoryParams *params, int sms, int gpcs,
                     const uint8_t *sm_gpcs, gsl_rng *random);

// A request's first step; those of l2.h follow. It changes nothing but the transaction.
static inline void crossbar_route(const Crossbar *crossbar, const Request *request,
                                  Transaction *transaction) {
    l2_route(&crossbar->l2, request, crossbar->sm_partitions[request->sm], transaction);
}

// The last step, which changes only the SM's GPC. Returns the cycle at which the reply reaches the SM: at
// least crossbar.latency after the request's own.
Cycle crossbar_reply(const Crossbar *crossbar, const Transaction *transaction);

// All steps at once. Requests must come in (cycle, SM) order.
Cycle crossbar_serve(const Crossbar *crossbar, const Request *request);

#endif
