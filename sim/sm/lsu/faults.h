// Accesses to pages that are not mapped. Each is put aside with its warp, and tried again at every replay.
#ifndef SIM_SM_LSU_FAULTS_H
#define SIM_SM_LSU_FAULTS_H

#include "mem/uvm/uvm.h"
#include "sim/sm/lsu/mio.h"

typedef struct {
    uint32_t missing; // a bit for each of the entry's lines that no try has found mapped
    LsuEntry entry;
} FaultedAccess;

typedef struct {
    const Uvm *uvm;  // NULL in a run without managed buffers
    Cycle replay_at; // NEVER unless a warp waits and its replay has been announced
    Cycle idle_from; // in the plain mode: the first cycle that it has skipped and not yet charged, or NEVER
    WarpMask waiting;
    bool tma_waits;
    FaultedAccess *accesses;      // for each warp
    uint8_t order[SM_WARP_LIMIT]; // the waiting warps, the longest waiting first
} Faults;

void faults_create(Sm *sm, const Uvm *uvm);
// At issue, in place of mio_enqueue. False, having done nothing, if all the entry's pages are mapped.
bool faults_put_aside(Sm *sm, const LsuEntry *entry, Cycle now);
// True if TMA must wait for the line's page.
bool faults_hold_tma(Sm *sm, Line line, bool writes, Cycle now);
// Between windows, once the driver has served a batch.
void faults_expect_replay(Sm *sm);
void faults_replay(Sm *sm, Cycle now);

#endif
