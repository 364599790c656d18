// One piece of the driver's work: a batch, or an explicit prefetch. Only this folder sees it.
#ifndef MEM_UVM_JOB_H
#define MEM_UVM_JOB_H

#include "mem/uvm/uvm.h"

typedef struct {
    Cycle now;                // in which it is decided
    Cycle at;                 // how far the driver has come
    Cycle done_at;            // of its last copy
    double page_time;         // cycles
    uint64_t first_migration; // of its own
    int weighed;              // how many of the holders are in its heap
    bool has_moved_pages;
} Job;

Job job_begin(const Uvm *uvm, Cycle now, Cycle setup, double page_time);
// Makes `wanted` resident, evicting other blocks if need be, and maps it. `faulted` is part of `wanted`, and
// `written` part of that.
void job_migrate(Uvm *uvm, Job *job, VaBlock *block, PageSet wanted, PageSet faulted, PageSet written);
// Maps pages where they are, in the host's memory.
void job_map_remotely(Uvm *uvm, const Job *job, VaBlock *block, PageSet wanted);
// Returns when all of it is done.
Cycle job_end(Uvm *uvm, const Job *job);

// Resident pages go to the host, between two runs of the chip. The block keeps its memory.
void block_give_up(VaBlock *block, PageSet pages);

// victim.c. Takes the block that leaves next out of the holders.
VaBlock *job_take_victim(Uvm *uvm, Job *job);

#endif
