// The fault buffer, and the driver's loop over it: fetch a batch, serve it block by block, flush the buffer
// and replay. What was flushed or never raised faults again at the replay.
#include "mem/uvm/job.h"

#include <stdlib.h>

bool uvm_raise(const Uvm *uvm, int sm, Line line, bool writes, Cycle now) {
    FaultQueue *queue = &uvm->queues[sm];
    if (uvm->replay_at > now || queue->count == uvm->params->uvm.sm_faults)
        return false;
    PageFault fault = {now + uvm->params->uvm.page_walk, line >> uvm->page_shift, writes};
    for (const PageFault *earlier = queue->faults + queue->count; earlier-- > queue->faults;)
        if (earlier->page == fault.page && earlier->writes >= writes)
            return true;
    if (queue->count) // one a cycle
        fault.arrival = MAX(fault.arrival, queue->faults[queue->count - 1].arrival + 1);
    queue->faults[queue->count++] = fault;
    return true;
}

static Cycle next_arrival(const FaultQueue *queue) {
    return queue->fetched < queue->count ? queue->faults[queue->fetched].arrival : NEVER;
}

static Cycle first_arrival(const Uvm *uvm) {
    Cycle first = NEVER;
    for (int sm = 0; sm < uvm->chip.sms; sm++)
        first = MIN(first, next_arrival(&uvm->queues[sm]));
    return first;
}

void uvm_notice_faults(Uvm *uvm) {
    Cycle first = uvm->batch_at == NEVER ? first_arrival(uvm) : NEVER;
    if (first == NEVER)
        return;
    uvm->batch_at = MAX(first + cycles_of_us(uvm->params->uvm.wake_time, uvm->chip.clock), uvm->free_at);
    uvm->waited += uvm->batch_at - first;
}

// Takes the faults in order of arrival and SM, and drops the rest.
static int fetch(Uvm *uvm, Cycle now) {
    int count = 0, most = uvm->params->uvm.batch;
    for (Cycle at; count < most && (at = first_arrival(uvm)) <= now;)
        for (FaultQueue *queue = uvm->queues; queue < uvm->queues + uvm->chip.sms && count < most; queue++)
            if (next_arrival(queue) == at)
                uvm->batch[count++] = queue->faults[queue->fetched++];
    for (int sm = 0; sm < uvm->chip.sms; sm++)
        uvm->queues[sm].count = uvm->queues[sm].fetched = 0;
    return count;
}

static int by_page(const void *a, const void *b) {
    uint32_t first = ((const PageFault *)a)->page, second = ((const PageFault *)b)->page;
    return (first > second) - (first < second);
}

static PageSet with_prefetch(const HostParams *params, const VaBlock *block, PageSet faulted) {
    PrefetchView view = {.faulted = faulted,
                         .resident = block->resident,
                         .pages = block->pages,
                         .big_page = params->uvm.big_page / params->uvm.page,
                         .threshold = params->uvm.threshold};
    return pages_with(faulted, PREFETCHERS[params->uvm.prefetcher]->choose(&view));
}

// The driver prefetches no mappings of the host's pages.
static void serve_block(Uvm *uvm, Job *job, VaBlock *block, PageSet faulted, PageSet written) {
    uvm->counts.faults += (uint64_t)pages_count(faulted);
    history_note(uvm->history, PAGE_FAULTED, block->first_page, &faulted, job->now);
    if (block->maps_host)
        job_map_remotely(uvm, job, block, faulted);
    else
        job_migrate(uvm, job, block, with_prefetch(uvm->params, block, faulted), faulted, written);
}

void uvm_serve_batch(Uvm *uvm) {
    const HostParams *params = uvm->params;
    Cycle now = uvm->batch_at;
    uvm->batch_at = NEVER;
    int count = fetch(uvm, now);
    qsort(uvm->batch, (size_t)count, sizeof(PageFault), by_page);
    Job job = job_begin(uvm, now, cycles_of_us(params->uvm.batch_time, uvm->chip.clock),
                        params->uvm.page_time * uvm->chip.clock);
    for (const PageFault *fault = uvm->batch, *end = fault + count; fault < end;) {
        uint32_t number = fault->page >> uvm->block_shift;
        PageSet faulted = {0}, written = {0};
        for (; fault < end && fault->page >> uvm->block_shift == number; fault++) {
            int page = uvm_page_in_block(uvm, fault->page);
            pages_add(&faulted, page, page + 1);
            pages_add(&written, page, page + fault->writes);
        }
        serve_block(uvm, &job, &uvm->blocks[number], faulted, written);
    }
    uvm->counts.batches++;
    uvm->replay_at = job_end(uvm, &job);
    uvm->waited += uvm->replay_at - now;
}
