// Choosing the block to evict. A prefetch may evict tens of thousands, so a job keeps the holders in a heap.
// During a job a block's standing changes only when it is made resident again, and then it only rises.
#include "mem/uvm/job.h"

static Holder weigh(Uvm *uvm, const Job *job, VaBlock *block) {
    const BlockUse *use = &block->use;
    return (Holder){block, use->migration > job->first_migration,
                    EVICTORS[uvm->params->uvm.eviction]->rank(use, splitmix64(uvm->draws++)), use->migration};
}

static bool leaves_before(const Holder *a, const Holder *b) {
    return a->is_own != b->is_own ? b->is_own
           : a->rank != b->rank   ? a->rank < b->rank
                                  : a->migration < b->migration;
}

static void rise(Holder *heap, int at, Holder holder) {
    for (; at && leaves_before(&holder, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = holder;
}

static void replace_top(Holder *heap, int count, Holder holder) {
    int at = 0;
    for (int child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && leaves_before(&heap[child + 1], &heap[child]);
        if (!leaves_before(&heap[child], &holder))
            break;
        heap[at] = heap[child];
    }
    heap[at] = holder;
}

static VaBlock *take_from_heap(Uvm *uvm, Job *job) {
    Holder *heap = uvm->holders.items;
    for (; job->weighed < uvm->holders.count; job->weighed++)
        rise(heap, job->weighed, weigh(uvm, job, heap[job->weighed].block));
    while (heap->migration != heap->block->use.migration)
        replace_top(heap, job->weighed, weigh(uvm, job, heap->block));
    VaBlock *victim = heap->block;
    job->weighed = --uvm->holders.count;
    replace_top(heap, job->weighed, heap[job->weighed]);
    return victim;
}

static VaBlock *take_after_draws(Uvm *uvm, const Job *job) {
    Holder *holders = uvm->holders.items, *best = holders;
    for (Holder *holder = holders; holder < holders + uvm->holders.count; holder++) {
        *holder = weigh(uvm, job, holder->block);
        best = leaves_before(holder, best) ? holder : best;
    }
    VaBlock *victim = best->block;
    *best = holders[--uvm->holders.count];
    return victim;
}

VaBlock *job_take_victim(Uvm *uvm, Job *job) {
    return EVICTORS[uvm->params->uvm.eviction]->draws ? take_after_draws(uvm, job) : take_from_heap(uvm, job);
}
