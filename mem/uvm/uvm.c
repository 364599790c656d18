// The managed buffers' VA blocks, and what is done to a whole buffer.
#include "mem/uvm/job.h"

static VaBlock *block_at(const Uvm *uvm, uint64_t address) {
    return &uvm->blocks[line_of(address) >> uvm->page_shift >> uvm->block_shift];
}

Transport uvm_hints(const Uvm *uvm, uint64_t address) {
    return block_at(uvm, address)->hints;
}

// Read duplication and a preference for the GPU both keep the driver from mapping the host's memory.
static void set_hints(VaBlock *block, Transport hints) {
    bool may_map = !hints.read_mostly && hints.preferred != PREFERS_GPU;
    block->hints = hints;
    block->can_fault = !(may_map && hints.accessed_by);
    block->maps_host = may_map && (hints.accessed_by || hints.preferred == PREFERS_HOST);
}

void uvm_advise(Uvm *uvm, uint64_t address, Transport hints) {
    set_hints(block_at(uvm, address), hints);
}

void uvm_add(Uvm *uvm, const Buffer *buffer, bool is_touched) {
    VaBlock *block = block_at(uvm, buffer->address);
    for (int64_t left = divide_up((int64_t)buffer->bytes, uvm->params->uvm.page); left; block++) {
        *block = (VaBlock){
            .buffer = buffer, .pages = (int)MIN(left, 1 << uvm->block_shift), .first_page = uvm->all_pages};
        set_hints(block, buffer->transport);
        pages_add(&block->untouched, 0, is_touched ? 0 : block->pages);
        left -= block->pages;
        uvm->all_pages += buffer->transport.managed ? block->pages : 0;
    }
    history_grow(uvm->history, uvm->all_pages);
}

void uvm_remove(Uvm *uvm, const Buffer *buffer) {
    int kept = 0;
    EACH(holder, uvm->holders)
        if (holder->block->buffer != buffer)
            uvm->holders.items[kept++] = *holder;
        else
            uvm->free_bytes += (int64_t)holder->block->pages * uvm->params->uvm.page;
    uvm->holders.count = kept;
    for (VaBlock *block = block_at(uvm, buffer->address); block->buffer == buffer; block++) {
        if (block->table)
            *APPEND(uvm->arena, uvm->spare_tables) = block->table;
        *block = (VaBlock){0};
    }
}

void uvm_set_room(Uvm *uvm, int64_t room) {
    uvm->free_bytes += room - uvm->room;
    uvm->room = room;
}

Uvm *uvm_create(Arena *arena, const HostParams *params, UvmChip chip, uint64_t span, HostLink *link,
                int64_t room) {
    Uvm *uvm = NEW(arena, Uvm, 1);
    *uvm = (Uvm){.block_count = (uint32_t)(span / (uint64_t)params->uvm.va_block),
                 .page_shift = lowest_bit((uint64_t)params->uvm.page / LINE_BYTES),
                 .block_shift = lowest_bit((uint64_t)(params->uvm.va_block / params->uvm.page)),
                 .queues = NEW(arena, FaultQueue, chip.sms),
                 .params = params,
                 .chip = chip,
                 .arena = arena,
                 .link = link,
                 .batch_at = NEVER,
                 .batch = NEW(arena, PageFault, params->uvm.batch),
                 .room = room,
                 .free_bytes = room,
                 .draws = splitmix64(chip.seed),
                 .history = NEW(arena, PageHistory, 1)};
    uvm->blocks = NEW(arena, VaBlock, uvm->block_count + 1);
    for (int sm = 0; sm < chip.sms; sm++)
        uvm->queues[sm].faults = NEW(arena, PageFault, params->uvm.sm_faults);
    return uvm;
}

bool uvm_note_request(Uvm *uvm, const Request *request) {
    uint32_t page = request->line >> uvm->page_shift, number = page >> uvm->block_shift;
    if (number >= uvm->block_count)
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

// Those of a block that hold any of the bytes.
static PageSet pages_of(const Uvm *uvm, const VaBlock *block, uint64_t address, uint64_t bytes) {
    int64_t start = (block - uvm->blocks) << uvm->block_shift;
    int64_t first = line_of(address) >> uvm->page_shift,
            last = line_of(address + bytes - 1) >> uvm->page_shift;
    PageSet pages = {0};
    pages_add(&pages, (int)MAX(first - start, 0), (int)MIN(last + 1 - start, block->pages));
    return pages;
}

Cycle uvm_prefetch(Uvm *uvm, uint64_t address, uint64_t bytes, Cycle now) {
    Job job = job_begin(uvm, now, 0, 0);
    for (VaBlock *block = block_at(uvm, address); block <= block_at(uvm, address + bytes - 1); block++)
        job_migrate(uvm, &job, block, pages_of(uvm, block, address, bytes), (PageSet){0}, (PageSet){0});
    return job.has_moved_pages ? job_end(uvm, &job) : now;
}

// The host has its own copy of a duplicated page.
Cycle uvm_bring_home(Uvm *uvm, uint64_t address, uint64_t bytes, Cycle now) {
    uint64_t count = 0;
    for (VaBlock *block = block_at(uvm, address); block <= block_at(uvm, address + bytes - 1); block++) {
        PageSet wanted = pages_of(uvm, block, address, bytes);
        PageSet owned = pages_without(block->resident, block->duplicated);
        PageSet leaving = pages_without(owned, pages_without(owned, wanted));
        block->untouched = pages_without(block->untouched, wanted);
        block_give_up(block, leaving);
        count += (uint64_t)pages_count(leaving);
    }
    return count ? link_copy(uvm->link, TO_HOST, count * (uint64_t)uvm->params->uvm.page, now, now) : now;
}
