// Moving a VA block's pages to the device, and evicting others to make room. The driver works on one block
// after another. It waits for an eviction's copy, but not for a copy to the device.
#include "mem/uvm/job.h"

Job job_begin(const Uvm *uvm, Cycle now, Cycle setup, double page_time) {
    Cycle at = MAX(now, uvm->free_at) + MAX(setup, uvm->chip.lead);
    return (Job){
        .now = now, .at = at, .done_at = at, .page_time = page_time, .first_migration = uvm->migrations};
}

// A fault that is noticed before a prefetch waits as long as one that is noticed after it.
Cycle job_end(Uvm *uvm, const Job *job) {
    uvm->free_at = MAX(job->at, job->done_at);
    if (uvm->batch_at < uvm->free_at) {
        uvm->waited += uvm->free_at - uvm->batch_at;
        uvm->batch_at = uvm->free_at;
    }
    return uvm->free_at;
}

// What the SMs may already have seen stays as it is, and so does the rest of their window.
static void lease_end(Lease *lease, Cycle seen_until, Cycle at) {
    if (lease->again < seen_until)
        *lease = (Lease){lease->again, at, NEVER};
    lease->again = NEVER;
}

static void lease_grant(Lease *lease, Cycle at) {
    lease->again = MIN(lease->again, at);
}

static void map(Uvm *uvm, VaBlock *block, PageSet pages, Cycle at) {
    if (!block->table) {
        block->table = uvm->spare_tables.count ? uvm->spare_tables.items[--uvm->spare_tables.count]
                                               : NEW(uvm->arena, Page, 1 << uvm->block_shift);
        for (int page = 0; page < block->pages; page++)
            block->table[page] = (Page){.read.again = NEVER, .write.again = NEVER};
    }
    EACH_PAGE(page, &pages) {
        lease_grant(&block->table[page].read, at);
        if (!pages_have(&block->duplicated, page))
            lease_grant(&block->table[page].write, at);
    }
}

static int64_t bytes_of(const Uvm *uvm, int pages) {
    return (int64_t)pages * uvm->params->uvm.page;
}

static Cycle move(Uvm *uvm, Job *job, Direction direction, int pages) {
    job->at += (Cycle)(pages * job->page_time + 0.5);
    return pages ? link_copy(uvm->link, direction, (uint64_t)bytes_of(uvm, pages), job->now, job->at)
                 : job->at;
}

// The driver does not know which pages are dirty: all go back but those that the host still has.
static void evict(Uvm *uvm, Job *job, VaBlock *block) {
    job->at = MAX(job->at, block->settled_at);
    Cycle unmapped_at = job->at, seen_until = job->now + uvm->chip.lead;
    EACH_PAGE(page, &block->resident) {
        lease_end(&block->table[page].read, seen_until, unmapped_at);
        lease_end(&block->table[page].write, seen_until, unmapped_at);
    }
    history_note(uvm->history, PAGE_EVICTED, block->first_page, &block->resident, unmapped_at);
    Cycle copied_at = move(uvm, job, TO_HOST, pages_count(pages_without(block->resident, block->duplicated)));
    // The gap lets a lease forget what came before the eviction once it has begun again.
    job->at = MAX(copied_at, unmapped_at + uvm->chip.lead);
    uvm->counts.evictions++;
    uvm->counts.evicted_pages += (uint64_t)pages_count(block->resident);
    block->evicted = pages_with(block->evicted, block->resident);
    block->resident = block->duplicated = (PageSet){0};
    block->has_memory = false;
    uvm->free_bytes += bytes_of(uvm, block->pages);
}

void block_give_up(VaBlock *block, PageSet pages) {
    EACH_PAGE(page, &pages)
    block->table[page] = (Page){.read.again = NEVER, .write.again = NEVER};
    block->resident = pages_without(block->resident, pages);
}

// A block takes memory for all its pages, however few of them come.
static void allocate(Uvm *uvm, Job *job, VaBlock *block) {
    while (uvm->free_bytes < bytes_of(uvm, block->pages))
        evict(uvm, job, job_take_victim(uvm, job));
    uvm->free_bytes -= bytes_of(uvm, block->pages);
    *APPEND(uvm->arena, uvm->holders) = (Holder){.block = block};
    block->has_memory = true;
    block->use.uses = 0;
}

// A workload's zeros that are meant for the GPU have never had pages on the host.
static bool is_unpopulated(const VaBlock *block) {
    return !block->table && block->hints.preferred == PREFERS_GPU && block->buffer->fill.type &&
           block->buffer->fill.kind == FILL_ZERO;
}

void job_migrate(Uvm *uvm, Job *job, VaBlock *block, PageSet wanted, PageSet faulted, PageSet written) {
    bool is_new = is_unpopulated(block);
    if (is_new)
        pages_add(&wanted, 0, block->pages);
    PageSet coming = pages_without(wanted, block->resident), ahead = pages_without(coming, faulted);
    int count = pages_count(coming);
    if (count) {
        if (!block->has_memory)
            allocate(uvm, job, block);
        Cycle arrival =
            move(uvm, job, TO_DEVICE, is_new ? 0 : pages_count(pages_without(coming, block->untouched)));
        block->untouched = pages_without(block->untouched, coming);
        block->settled_at = MAX(block->settled_at, arrival);
        job->has_moved_pages = true;
        block->resident = pages_with(block->resident, coming);
        if (block->hints.read_mostly && !is_new)
            block->duplicated = pages_with(block->duplicated, coming);
        uvm->counts.prefetched_pages += (uint64_t)pages_count(ahead);
        uvm->counts.refetched_pages += (uint64_t)(count - pages_count(pages_without(coming, block->evicted)));
        history_note(uvm->history, PAGE_PREFETCHED, block->first_page, &ahead, arrival);
    }
    // The driver renews a block whenever it is asked to make it resident, whether or not a page moves.
    block->use.migration = ++uvm->migrations;
    block->use.used_at = count ? block->settled_at : MAX(block->use.used_at, job->at);
    block->duplicated = pages_without(block->duplicated, written);
    Cycle mapped_at = MAX(job->at, block->settled_at);
    map(uvm, block, pages_with(coming, written), mapped_at);
    job->done_at = MAX(job->done_at, mapped_at);
}

void job_map_remotely(Uvm *uvm, const Job *job, VaBlock *block, PageSet wanted) {
    map(uvm, block, wanted, job->at);
}
