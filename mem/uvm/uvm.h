// Unified memory: where the pages of managed buffers are, and the driver that moves them. It is timing only;
// values stay in the store.
//
// During a window an SM only reads the page table and `replay_at`, and writes its own queue of faults. All
// else runs between windows, and writes only times that lie at least `lead` cycles ahead.
#ifndef MEM_UVM_UVM_H
#define MEM_UVM_UVM_H

#include "base/system/cache.h"
#include "mem/uvm/history.h"
#include "mem/uvm/link.h"
#include "mem/uvm/policy.h"
#include "mem/values/store.h"

// A right that the GPU has from `from` to before `until`, and from `again` on.
typedef struct {
    Cycle from, until, again;
} Lease;

typedef struct {
    Lease read, write;
} Page;

typedef struct {
    const Buffer *buffer; // NULL unless it is managed
    Transport hints;      // the buffer's, until a program gives others
    bool can_fault;
    bool maps_host; // pages that are not resident are reached over the link
    Page *table;    // NULL until the first of them is mapped
    int pages;
    int64_t first_page; // in the history
    bool has_memory;
    PageSet resident;   // once all that is under way has ended
    PageSet duplicated; // resident, read-only, and still on the host too
    PageSet untouched;  // by a program on either side, so that there is nothing to copy
    PageSet evicted;    // at any time
    Cycle settled_at;   // when the last copy into it ends
    BlockUse use;
} VaBlock;

// A block that has memory on the device, and its standing when a job last weighed it.
typedef struct {
    VaBlock *block;
    bool is_own; // that job has filled it
    uint64_t rank, migration;
} Holder;

typedef struct {
    Cycle arrival;
    uint32_t page; // counted from the base
    bool writes;
} PageFault;

// One SM's part of the fault buffer, in order of arrival.
typedef struct {
    _Alignas(CPU_LINE_BYTES) PageFault *faults;
    int count, fetched;
} FaultQueue;

typedef struct {
    uint64_t faults, batches, prefetched_pages, evictions, evicted_pages, refetched_pages, remote_requests;
} PagingCounts;

// What the driver needs to know of the chip.
typedef struct {
    int sms;
    double clock; // MHz
    Cycle lead;   // the longest window
    uint64_t seed;
} UvmChip;

typedef struct {
    VaBlock *blocks; // and an empty one after the last
    uint32_t block_count;
    int page_shift, block_shift; // from a line to its page, and from a page to its block
    Cycle replay_at;             // the latest that has been announced
    FaultQueue *queues;

    const HostParams *params;
    UvmChip chip;
    Arena *arena;
    HostLink *link;
    Cycle batch_at; // when the driver next fetches faults, or NEVER
    Cycle free_at;
    Cycle waited; // the cycles in which a fault was waiting for the driver, as far as that is known
    PageFault *batch;
    int64_t room, free_bytes, all_pages;
    LIST(Holder) holders;
    LIST(Page *) spare_tables; // of blocks that are gone
    uint64_t migrations, draws;
    PagingCounts counts;
    PageHistory *history;
} Uvm;

// `room` is the device's memory for managed buffers, in bytes: at least the largest VA block.
Uvm *uvm_create(Arena *arena, const HostParams *params, UvmChip chip, uint64_t span, HostLink *link,
                int64_t room);
// Any blocks that no longer fit leave when the next one comes.
void uvm_set_room(Uvm *uvm, int64_t room);
// The buffer starts on the host. `is_touched` unless none of its pages has values yet.
void uvm_add(Uvm *uvm, const Buffer *buffer, bool is_touched);
// No kernel is running.
void uvm_remove(Uvm *uvm, const Buffer *buffer);
// Of the VA block with that address, which is a managed one.
Transport uvm_hints(const Uvm *uvm, uint64_t address);
void uvm_advise(Uvm *uvm, uint64_t address, Transport hints);

// For an SM, during a window.

static inline int uvm_page_in_block(const Uvm *uvm, uint32_t page) {
    return (int)(page & ((1U << uvm->block_shift) - 1));
}

static inline bool uvm_allows(const Uvm *uvm, Line line, bool writes, Cycle now) {
    uint32_t page = line >> uvm->page_shift, number = page >> uvm->block_shift;
    if (number >= uvm->block_count || !uvm->blocks[number].can_fault)
        return true;
    const Page *table = uvm->blocks[number].table;
    if (!table)
        return false;
    const Page *entry = &table[uvm_page_in_block(uvm, page)];
    const Lease *lease = writes ? &entry->write : &entry->read;
    return now >= lease->again || (now >= lease->from && now < lease->until);
}

// Walks the page table and raises a fault. False when the SM can raise no more before the next replay.
bool uvm_raise(const Uvm *uvm, int sm, Line line, bool writes, Cycle now);

// Between windows, in order of cycles.

// Sets `batch_at` by the faults that the SMs have raised.
void uvm_notice_faults(Uvm *uvm);
// Serves the batch of `batch_at`, and announces its replay.
void uvm_serve_batch(Uvm *uvm);
// Notes an SM's request. True if its page is in the host's memory.
bool uvm_note_request(Uvm *uvm, const Request *request);
// Each of these is for the pages that hold some bytes of one buffer, and returns when the last has arrived.
Cycle uvm_prefetch(Uvm *uvm, uint64_t address, uint64_t bytes, Cycle now);
// The host reads them.
Cycle uvm_bring_home(Uvm *uvm, uint64_t address, uint64_t bytes, Cycle now);

#endif
