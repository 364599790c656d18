// A request's way through the slices: their ports, their tags, the coalescer and the atomic unit.
#include "mem/chip/l2/parts.h"

enum { READER_BITS = 4, READER_PLACES = 8 };

// The line's way in one slice.
typedef struct {
    Set set;
    int way;      // NO_WAY if the line bypasses the slice
    L2Line *line; // NULL then
} Visit;

static inline void foresee_set(Set set) {
    cpu_prefetch_line(set.keys);
    cpu_prefetch_line(lines_of(set));
}

// A write also looks for stale copies in the other partitions.
void l2_foresee_sets(const L2 *l2, const Transaction *transaction) {
    Set home = set_of(l2, transaction->home, transaction->set);
    foresee_set(home);
    foresee_set(set_of(l2, transaction->near, transaction->set));
    if (!request_writes(transaction->request))
        return;
    cpu_prefetch_line(writes_of(l2, home));
    int partitions = (int)l2->partitions.value, first = transaction->group * partitions;
    for (int slice = first; slice < first + partitions; slice++)
        cpu_prefetch_line(set_of(l2, slice, transaction->set).keys);
}

// A line that is not there will take an empty way, if it finds one, or most likely the oldest.
static inline void foresee_way(Set set, Line line) {
    const Tags *tags = &set.slice->tags;
    WayMask ways = match_all_words(set.keys, tags->ways, line + 1) & tags->all_ways;
    ways = ways ? ways : match_all_bytes(tags_marks(tags, set.keys), tags->ways, 0) & tags->all_ways;
    cpu_prefetch_line(times_of(set, lowest_bit(ways | (WayMask)1 << (tags->ways - 1))));
}

void l2_foresee_ways(const L2 *l2, const Transaction *transaction) {
    if (transaction->request->kind == REQUEST_WRITE)
        return;
    foresee_way(set_of(l2, transaction->near, transaction->set), transaction->request->line);
    if (transaction->near != transaction->home)
        foresee_way(set_of(l2, transaction->home, transaction->set), transaction->request->line);
}

static inline void pass(Transaction *transaction, Port *port, Ticks duration) {
    wait_for(&transaction->wait, port_wait(port, transaction->sent_at, duration));
}

static inline void add_latency(const L2 *l2, Transaction *transaction, int latency) {
    transaction->latency += latency;
    if (transaction->waiter != NO_WAITER)
        waiter_of(l2, transaction)->latency += latency;
}

// Finds or makes room for the line, at its home or as a copy.
INLINE Visit visit(const L2 *l2, Transaction *transaction, int slice) {
    const Request *request = transaction->request;
    Set set = set_of(l2, slice, transaction->set);
    if (!l2->params->l2.size)
        return (Visit){set, NO_WAY, NULL};
    Lookup lookup = {transaction->sent_at, request->line, request->sm,
                     request->pc,          request->kind, request->priority};
    Placed placed = tags_place(&set.slice->tags, set.keys, lookup);
    if (placed.way == NO_WAY)
        return (Visit){set, NO_WAY, NULL};
    if (placed.is_new && lines_of(set)[placed.way].dirty)
        write_back(l2, transaction, set, placed.way, placed.old_key - 1);
    if (placed.is_new)
        lines_of(set)[placed.way] = (L2Line){0};
    return (Visit){set, placed.way, &lines_of(set)[placed.way]};
}

static inline void count(Slice *slice, unsigned sectors, unsigned hits) {
    slice->sectors += (uint64_t)count_sectors(sectors);
    slice->sector_hits += (uint64_t)count_sectors(hits);
}

// The crossbar brings a slice one flit at a time.
static inline void take_flits(const L2 *l2, Transaction *transaction, int flits) {
    pass(transaction, &l2->slices[transaction->near].from_crossbar, flits * l2->flit);
}

static inline void take_data(const L2 *l2, Transaction *transaction) {
    const Request *request = transaction->request;
    Slice *home = &l2->slices[transaction->home];
    take_flits(l2, transaction, request_flits(request));
    pass(transaction, &home->in, request->carried * l2->write_sector + request->is_partial * l2->write_mask);
    pass(transaction, &l2->slices[transaction->near].requests, l2->request);
}

static inline void cross_partitions(const L2 *l2, Transaction *transaction, unsigned sectors, int bytes) {
    Slice *home = &l2->slices[transaction->home];
    add_latency(l2, transaction, l2->params->l2.far_latency);
    pass(transaction, &home->link, count_sectors(sectors) * l2->link_sector);
    pass(transaction, &home->requests, l2->request);
    transaction->far_bytes = (uint16_t)bytes;
}

// A fill takes its turn long before its data comes, so it must not share a queue with the SMs' writes.
static inline void fill(const L2 *l2, Transaction *transaction, Visit at, unsigned sectors) {
    if (!at.line)
        return;
    pass(transaction, &at.set.slice->fills, count_sectors(sectors) * l2->fill_sector);
    mark_valid(l2, at.set, at.way, transaction->request->line, sectors);
    at.line->was_filled = true;
    // A waiter that the transaction has is the latest of its group.
    times_of(at.set, at.way)->ready_at = transaction->waiter == NO_WAITER
                                             ? transaction->sent_at + transaction->wait + transaction->latency
                                             : ~(l2->slice_groups[transaction->group].next - 1);
}

INLINE void read_at_home(const L2 *l2, Transaction *transaction, Visit home, unsigned sectors) {
    unsigned valid = home.line ? home.line->valid : 0;
    if (!transaction->has_joined)
        count(home.set.slice, sectors, sectors & valid);
    if (sectors & ~valid) {
        unsigned fetched = sectors_to_fetch(l2, transaction, sectors & ~valid) & ~valid;
        dram_fetch(l2, transaction, fetched);
        fill(l2, transaction, home, fetched);
    } else if (home.line && home.line->was_filled) {
        await_fill(l2, transaction, times_of(home.set, home.way), true);
    }
}

// The coalescer: for a while after a read, one reply serves several reads of its sectors by the other SMs of
// a GPC.
static inline bool joins_earlier_read(const L2 *l2, const Transaction *transaction, Visit near) {
    const Request *request = transaction->request;
    if (!near.line || request->is_multicast || request->kind != REQUEST_READ)
        return false;
    WayTimes *times = times_of(near.set, near.way);
    uint32_t now = (uint32_t)transaction->sent_at, age = (now - times->read_at) & low_bits(READ_TIME_BITS);
    if (!near.line->was_read || age >= (uint32_t)l2->params->l2.coalescer_time || times->sm == request->sm ||
        request->sectors & ~(times->read_sectors & near.line->valid)) {
        times->read_at = now & low_bits(READ_TIME_BITS);
        times->sm = request->sm & low_bits(SM_BITS);
        times->read_sectors = request->sectors & ALL_SECTORS;
        times->readers = 0;
        near.line->was_read = true;
    }
    int shift = transaction->gpc % READER_PLACES * READER_BITS;
    uint32_t readers = times->readers >> shift & low_bits(READER_BITS);
    bool joins = readers && readers < (uint32_t)MIN(l2->params->l2.coalesced_reads, COALESCED_READS_LIMIT);
    times->readers += (joins ? 1 : 1 - readers) << shift;
    return joins;
}

static inline void read(const L2 *l2, Transaction *transaction) {
    const Request *request = transaction->request;
    Visit near = visit(l2, transaction, transaction->near);
    Slice *slice = near.set.slice;
    transaction->has_joined = joins_earlier_read(l2, transaction, near);
    unsigned missing = request->sectors & ~(near.line ? near.line->valid : 0);
    if (transaction->near == transaction->home) {
        read_at_home(l2, transaction, near, request->sectors);
    } else if (missing) {
        count(slice, request->sectors, request->sectors & ~missing);
        read_at_home(l2, transaction, visit(l2, transaction, transaction->home), missing);
        cross_partitions(l2, transaction, missing,
                         count_sectors(missing) * SECTOR_BYTES + l2->params->l2.far_request);
        fill(l2, transaction, near, missing);
    } else if (near.line) {
        if (!transaction->has_joined)
            count(slice, request->sectors, request->sectors);
        if (near.line->was_filled)
            await_fill(l2, transaction, times_of(near.set, near.way), false);
    }
    bool is_free = transaction->has_joined;
    take_flits(l2, transaction, !is_free);
    pass(transaction, &slice->requests, is_free ? 0 : l2->request);
    if (request->kind == REQUEST_READ)
        pass(transaction, &slice->out, is_free ? 0 : count_sectors(request->sectors) * l2->read_sector);
}

// A write from another partition leaves its whole sectors in the copy there.
static inline void write(const L2 *l2, Transaction *transaction) {
    const Request *request = transaction->request;
    unsigned whole = request->is_partial ? whole_sectors(request->bytes) : request->sectors;
    take_data(l2, transaction);
    if (transaction->near != transaction->home) {
        L2Line *copy = whole ? visit(l2, transaction, transaction->near).line : NULL;
        if (copy)
            copy->valid |= whole & ALL_SECTORS;
        count(&l2->slices[transaction->near], request->sectors, request->sectors);
    }
    Visit home = visit(l2, transaction, transaction->home);
    count(home.set.slice, request->sectors, home.line ? request->sectors : 0);
    if (home.line) {
        mark_valid(l2, home.set, home.way, request->line, whole);
        mark_dirty(l2, transaction, home.set, home.way);
        if (request->sectors & ~home.line->valid)
            merge_bytes(l2, transaction, home.set, home.way);
    } else {
        dram_write(l2, transaction, home.set.slice, request->line, request->sectors,
                   request->sectors & ~whole);
    }
    drop_copies(l2, transaction, transaction->near);
    if (transaction->near != transaction->home)
        cross_partitions(l2, transaction, request->sectors, request->carried * SECTOR_BYTES);
}

// An update must wait for the result of the one before it, if they share a sector. That result is slower to
// come while updates of other lines wait for DRAM.
static void use_atomic_unit(const L2 *l2, Transaction *transaction, bool misses) {
    const Request *request = transaction->request;
    Slice *slice = &l2->slices[transaction->home];
    Ticks duration = l2->atomic * request->passes;
    Cycle now = transaction->sent_at + transaction->wait;
    uint32_t key = request->line + 1;
    if (slice->last_updated == key && slice->last_sectors & request->sectors) {
        duration = MAX(duration, request->is_float ? l2->same_float : l2->same_address);
        slice->hot_line = key;
        slice->repeated_atomics++;
    }
    slice->atomics++;
    if (slice->hot_line == key && now < slice->crowded_until)
        duration = MAX(duration, l2->crowded);
    else if (slice->hot_line != key && misses)
        slice->crowded_until = MAX(slice->crowded_until, now + l2->params->dram.latency);
    slice->last_updated = key;
    slice->last_sectors = request->sectors;
    pass(transaction, &slice->atomic_unit, duration);
    add_latency(l2, transaction, l2->params->l2.atomic_latency);
}

APART static void update(const L2 *l2, Transaction *transaction) {
    const Request *request = transaction->request;
    Slice *near = &l2->slices[transaction->near];
    int sectors = count_sectors(request->sectors);
    Visit home = visit(l2, transaction, transaction->home);
    bool misses = !home.line || request->sectors & ~home.line->valid;
    read_at_home(l2, transaction, home, request->sectors);
    take_data(l2, transaction);
    use_atomic_unit(l2, transaction, misses);
    if (request->returns)
        pass(transaction, &near->out, sectors * l2->read_sector);
    if (transaction->near != transaction->home) {
        count(near, request->sectors, request->sectors);
        const MemoryParams *params = l2->params;
        int asked = request->has_one_lane ? params->l2.lone_request : (1 + request->carried) * SECTOR_BYTES;
        int answer = request->has_one_lane ? params->l2.lone_answer : sectors * SECTOR_BYTES;
        cross_partitions(l2, transaction, request->sectors, asked + (request->returns ? answer : 0));
    }
    if (home.line)
        mark_dirty(l2, transaction, home.set, home.way);
    else
        dram_write(l2, transaction, home.set.slice, request->line, request->sectors, 0);
    drop_copies(l2, transaction, transaction->home);
}

void l2_serve(const L2 *l2, Transaction *transaction) {
    l2->slices[transaction->near].crossbar_sectors += (uint64_t)count_sectors(transaction->request->sectors);
    l2->slices[transaction->near].crossbar_requests++;
    switch (transaction->request->kind) {
    case REQUEST_WRITE: write(l2, transaction); break;
    case REQUEST_ATOMIC: update(l2, transaction); break;
    default: read(l2, transaction); break;
    }
    if (transaction->waiter != NO_WAITER) {
        DramWaiter *waiter = waiter_of(l2, transaction);
        Cycle passed_at = transaction->sent_at + transaction->wait + transaction->latency;
        waiter->done_at = MAX(waiter->done_at, passed_at - waiter->latency);
    }
}
