// The managed buffers' VA blocks, and what is done to a whole buffer.
#include "mem/uvm/job.h"

static VaBlock *first_block(const Uvm *uvm, const Buffer *buffer) {
    return &uvm->blocks[line_of(buffer->address) >> uvm->page_shift >> uvm->block_shift];
}

// Read duplication and a preference for the GPU both keep the driver from mapping the host's memory.
static void add_blocks(Uvm *uvm, const Buffer *buffer, int64_t *all_pages) {
    const Transport *transport = &buffer->transport;
    bool may_map = !transport->read_mostly && transport->preferred != PREFERS_GPU;
    VaBlock *block = first_block(uvm, buffer);
    for (int64_t left = divide_up((int64_t)buffer->bytes, uvm->params->uvm.page); left; block++) {
        *block = (VaBlock){.buffer = buffer,
                           .can_fault = !(may_map && transport->accessed_by),
                           .maps_host =
                               may_map && (transport->accessed_by || transport->preferred == PREFERS_HOST),
                           .pages = (int)MIN(left, 1 << uvm->block_shift),
                           .first_page = *all_pages};
        left -= block->pages;
        *all_pages += block->pages;
    }
}

Uvm *uvm_create(Arena *arena, const HostParams *params, UvmChip chip, const Store *store, HostLink *link,
                int64_t room) {
    Uvm *uvm = NEW(arena, Uvm, 1);
    *uvm = (Uvm){.block_count = (uint32_t)(store->span / (uint64_t)params->uvm.va_block),
                 .page_shift = lowest_bit((uint64_t)params->uvm.page / LINE_BYTES),
                 .block_shift = lowest_bit((uint64_t)(params->uvm.va_block / params->uvm.page)),
                 .queues = NEW(arena, FaultQueue, chip.sms),
                 .params = params,
                 .chip = chip,
                 .arena = arena,
                 .link = link,
                 .batch_at = NEVER,
                 .batch = NEW(arena, PageFault, params->uvm.batch),
                 .free_bytes = room,
                 .draws = splitmix64(chip.seed),
                 .history = NEW(arena, PageHistory, 1)};
    uvm->blocks = NEW(arena, VaBlock, uvm->block_count + 1);
    for (int sm = 0; sm < chip.sms; sm++)
        uvm->queues[sm].faults = NEW(arena, PageFault, params->uvm.sm_faults);
    int64_t pages = 0;
    EACH(buffer, store->buffers)
        if (buffer->transport.managed)
            add_blocks(uvm, buffer, &pages);
    history_begin(uvm->history, pages);
    return uvm;
}

bool uvm_note_request(Uvm *uvm, const Request *request) {
    uint32_t page = request->line >> uvm->page_shift, number = page >> uvm->block_shift;
    if (number >= uvm->block_count || request->kind == REQUEST_FLUSH)
        return false;
    VaBlock *block = &uvm->blocks[number];
    if (block->maps_host && !pages_have(&block->resident, uvm_page_in_block(uvm, page))) {
        uvm->counts.remote_requests++;
        return true;
    }
    block->use.used_at = MAX(block->use.used_at, request->stamp.cycle);
    block->use.uses++;
    return false;
}

Cycle uvm_prefetch(Uvm *uvm, const Buffer *buffer, Cycle now) {
    Job job = job_begin(uvm, now, 0, 0);
    for (VaBlock *block = first_block(uvm, buffer); block->buffer == buffer; block++) {
        PageSet all = {0};
        pages_add(&all, 0, block->pages);
        job_migrate(uvm, &job, block, all, (PageSet){0}, (PageSet){0});
    }
    return job.has_moved_pages ? job_end(uvm, &job) : now;
}

Cycle uvm_bring_home(Uvm *uvm, const Buffer *buffer, Cycle now) {
    uint64_t pages = 0;
    for (const VaBlock *block = first_block(uvm, buffer); block->buffer == buffer; block++)
        pages += (uint64_t)pages_count(pages_without(block->resident, block->duplicated));
    return pages ? link_copy(uvm->link, TO_HOST, pages * (uint64_t)uvm->params->uvm.page, now, now) : now;
}
