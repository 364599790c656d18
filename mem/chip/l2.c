#include "mem/chip/l2.h"

// The tags' note on a way.
typedef struct {
    uint8_t valid; // sectors
    uint8_t dirty; // sectors, and WAS_FILLED
} L2Line;

// Without it, the way's `ready_at` is that of an earlier line.
enum { WAS_FILLED = ALL_SECTORS + 1 };

void l2_create(L2 *l2, Arena *arena, const MemoryParams *params, gsl_rng *random) {
    int slices = params->l2.slices, sets = MAX(params->l2.size / LINE_BYTES / params->l2.ways / slices, 1);
    *l2 = (L2){.params = params,
               .tags = tags_create(arena, slices * sets, params->l2.ways, sizeof(L2Line) + sizeof(Cycle)),
               .slices = NEW(arena, Slice, slices),
               .request = ticks_of(params->l2.request_interval),
               .read_sector = ticks_of(SECTOR_BYTES / params->l2.slice_bandwidth),
               .write_sector = ticks_of(params->l2.write_interval),
               .fill_sector = ticks_of(params->l2.fill_interval),
               .write_mask = ticks_of(params->l2.mask_interval),
               .link_sector = ticks_of(SECTOR_BYTES / params->l2.link_bandwidth),
               .atomic = ticks_of(params->l2.atomic_interval),
               .same_address = ticks_of(params->l2.same_address_interval),
               .same_float = ticks_of(params->l2.same_float_interval),
               .page_lines = divisor_of(params->l2.partition_interleave / LINE_BYTES),
               .chunk_lines = divisor_of(params->l2.interleave / LINE_BYTES),
               .partitions = divisor_of(params->l2.partitions),
               .groups = divisor_of(slices / params->l2.partitions),
               .sets = divisor_of(sets),
               .salt = (uint32_t)gsl_rng_get(random)};
    WaitingRead *waiting = NEW(arena, WaitingRead, slices * COALESCER_ENTRIES);
    for (int slice = 0; slice < slices; slice++)
        l2->slices[slice].waiting = waiting + slice * COALESCER_ENTRIES;
    dram_create(&l2->dram, arena, params, random);
}

L2Counts l2_take_counts(L2 *l2) {
    L2Counts counts = {0};
    for (Slice *slice = l2->slices; slice < l2->slices + l2->params->l2.slices; slice++) {
        counts.sectors += slice->sectors;
        counts.sector_hits += slice->sector_hits;
        slice->sectors = slice->sector_hits = 0;
    }
    for (DramChannel *channel = l2->dram.channels; channel < l2->dram.channels + l2->dram.channel_count;
         channel++) {
        counts.dram_read += channel->sectors_read;
        counts.dram_written += channel->sectors_written;
        channel->sectors_read = channel->sectors_written = 0;
    }
    return counts;
}

static inline Home home_of(const L2 *l2, Line line) {
    Division page = divide(line, l2->page_lines), turn = spread(page.quotient, l2->partitions, ~l2->salt);
    return (Home){turn.remainder, turn.quotient * l2->page_lines.value + page.remainder};
}

void l2_route(const L2 *l2, const Request *request, int partition, Transaction *transaction) {
    Home home = home_of(l2, request->line);
    Division chunk = divide(home.index, l2->chunk_lines),
             group = spread(chunk.quotient, l2->groups, l2->salt);
    uint32_t in_slice = group.quotient * l2->chunk_lines.value + chunk.remainder;
    uint32_t first_slice = group.remainder * l2->partitions.value;
    *transaction = (Transaction){
        .sent_at = request->stamp.cycle + (l2->lag.slow ? lag_at(&l2->lag, request->stamp.cycle) : 0),
        .line_home = home,
        .request = request,
        .first_set = spread(in_slice, l2->sets, l2->salt).remainder * (uint32_t)l2->params->l2.slices,
        .home = (uint16_t)(first_slice + home.partition),
        .near = (uint16_t)(first_slice + (uint32_t)partition)};
}

static void use_dram(const L2 *l2, Home home, unsigned sectors, bool is_write, Cycle now, Cycle *wait,
                     DramNeeds *needs) {
    DramAccess access = dram_locate(&l2->dram, home.partition, home.index, sectors, is_write);
    if (needs) {
        needs->items[needs->count].access = access;
        needs->items[needs->count++].wait = wait;
    } else {
        wait_for(wait, dram_access(&l2->dram, access, now));
    }
}

// When a way's last fill arrives. These end its set, so that the CPU finds them in the page of the tags.
static inline Cycle *ready_at(const L2 *l2, const Transaction *transaction, int slice, int way) {
    return (Cycle *)tags_end(&l2->tags, tags_set(&l2->tags, transaction->first_set + (uint32_t)slice)) - 1 -
           way;
}

// Finds or makes room for the line, at its home or as a copy.
INLINE L2Line *visit(const L2 *l2, Transaction *transaction, bool at_home, unsigned sectors,
                     DramNeeds *needs) {
    const Request *request = transaction->request;
    uint32_t slice = at_home ? transaction->home : transaction->near,
             *keys = tags_set(&l2->tags, transaction->first_set + slice);
    L2Line *lines = tags_notes(&l2->tags, keys);
    int way = tags_find(&l2->tags, keys, request->line);
    if (way == NO_WAY) {
        way = tags_victim(&l2->tags, keys);
        unsigned dirty = lines[way].dirty & ALL_SECTORS;
        if (dirty) // a write waits for its victim, or writes could outrun DRAM for ever
            use_dram(l2, home_of(l2, tags_line(keys, way)), dirty, true, transaction->sent_at,
                     at_home ? &transaction->home_wait : &transaction->copy_wait, needs);
        tags_place(keys, way, request->line);
        lines[way] = (L2Line){0};
    }
    if (request->kind != REQUEST_WRITE)
        cpu_prefetch_line(ready_at(l2, transaction, (int)slice, way));
    l2->slices[slice].sectors += (uint64_t)count_sectors(sectors);
    l2->slices[slice].sector_hits +=
        (uint64_t)count_sectors(request->kind == REQUEST_WRITE ? sectors : sectors & lines[way].valid);
    tags_use(&l2->tags, keys, way);
    *(at_home ? &transaction->home_way : &transaction->copy_way) = (uint8_t)way;
    return &lines[way];
}

static inline uint8_t await_fill(const L2Line *line) {
    return line->dirty & WAS_FILLED ? DATA_AWAITED : DATA_UNUSED;
}

// A fill comes in through the same port as the SMs' writes.
static inline uint8_t fill(const L2 *l2, int slice, L2Line *line, unsigned sectors, Cycle now, Cycle *wait) {
    wait_for(wait, port_wait(&l2->slices[slice].in, now, count_sectors(sectors) * l2->fill_sector));
    line->valid |= (uint8_t)sectors;
    line->dirty |= WAS_FILLED;
    return DATA_FILLED;
}

static inline unsigned whole_bursts(const L2 *l2, unsigned sectors) {
    if (l2->params->dram.burst == 2 * SECTOR_BYTES)
        return sectors | (sectors & 5) << 1 | (sectors & 10) >> 1;
    return l2->params->dram.burst == LINE_BYTES ? ALL_SECTORS : sectors;
}

static inline L2Line *read_at_home(const L2 *l2, Transaction *transaction, unsigned sectors,
                                   DramNeeds *needs) {
    Cycle now = transaction->sent_at;
    L2Line *line = visit(l2, transaction, true, sectors, needs);
    if (sectors & ~line->valid) {
        unsigned fetched = whole_bursts(l2, sectors & ~line->valid) & ~line->valid;
        use_dram(l2, transaction->line_home, fetched, false, now, &transaction->home_wait, needs);
        transaction->home_use = fill(l2, transaction->home, line, fetched, now, &transaction->home_wait);
        transaction->latency = l2->params->dram.latency;
    } else {
        transaction->home_use = await_fill(line);
    }
    return line;
}

static inline void enter_slice(const L2 *l2, int slice, const Transaction *transaction, Cycle *wait) {
    const Request *request = transaction->request;
    Cycle now = transaction->sent_at;
    wait_for(wait, port_wait(&l2->slices[slice].tags, now, l2->request));
    if (request_writes(request))
        wait_for(wait, port_wait(&l2->slices[slice].in, now,
                                 count_sectors(request->sectors) * l2->write_sector +
                                     request->is_partial * l2->write_mask));
}

static inline void cross_partitions(const L2 *l2, Transaction *transaction, unsigned sectors) {
    transaction->latency += l2->params->l2.far_latency;
    wait_for(&transaction->copy_wait, port_wait(&l2->slices[transaction->home].link, transaction->sent_at,
                                                count_sectors(sectors) * l2->link_sector));
    enter_slice(l2, transaction->home, transaction, &transaction->copy_wait);
}

static inline void read_through_copy(const L2 *l2, Transaction *transaction, DramNeeds *needs) {
    L2Line *copy = visit(l2, transaction, false, transaction->request->sectors, needs);
    unsigned missing = transaction->request->sectors & ~copy->valid;
    if (!missing) {
        transaction->copy_use = await_fill(copy);
        return;
    }
    read_at_home(l2, transaction, missing, needs);
    cross_partitions(l2, transaction, missing);
    transaction->copy_use =
        fill(l2, transaction->near, copy, missing, transaction->sent_at, &transaction->copy_wait);
}

// The other partitions' copies of what is written go stale, all but `kept`.
static inline void drop_copies(const L2 *l2, const Transaction *transaction, uint32_t kept) {
    uint32_t partitions = l2->partitions.value, first = (uint32_t)l2_group(l2, transaction) * partitions;
    for (uint32_t slice = first; slice < first + partitions; slice++) {
        if (slice == transaction->home || slice == kept)
            continue;
        uint32_t *keys = tags_set(&l2->tags, transaction->first_set + slice);
        int way = tags_find(&l2->tags, keys, transaction->request->line);
        if (way == NO_WAY)
            continue;
        L2Line *copy = (L2Line *)tags_notes(&l2->tags, keys) + way;
        copy->valid &= (uint8_t)~transaction->request->sectors;
        if (!copy->valid)
            tags_drop(keys, way);
    }
}

// Sectors are written without being fetched: a partly written one keeps a mask of its bytes.
static inline void write(const L2 *l2, Transaction *transaction, DramNeeds *needs) {
    uint8_t sectors = transaction->request->sectors;
    if (transaction->near != transaction->home)
        visit(l2, transaction, false, sectors, needs)->valid |= sectors;
    L2Line *line = visit(l2, transaction, true, sectors, needs);
    line->valid |= sectors;
    line->dirty |= sectors;
    drop_copies(l2, transaction, transaction->near);
}

static void use_atomic_unit(const L2 *l2, Transaction *transaction) {
    const Request *request = transaction->request;
    transaction->latency += l2->params->l2.atomic_latency;
    Slice *slice = &l2->slices[transaction->home];
    Ticks duration = l2->atomic * count_sectors(request->sectors);
    if (request->repeats > 1 || slice->last_updated == request->line)
        duration = MAX(duration, (request->is_float ? l2->same_float : l2->same_address) * request->repeats);
    slice->last_updated = request->line;
    wait_for(&transaction->wait, port_wait(&slice->atomic_unit, transaction->sent_at, duration));
}

APART static void update(const L2 *l2, Transaction *transaction, DramNeeds *needs) {
    read_at_home(l2, transaction, transaction->request->sectors, needs)->dirty |=
        transaction->request->sectors;
    use_atomic_unit(l2, transaction);
    drop_copies(l2, transaction, transaction->home);
}

// With L2 turned off, a request passes its slices' ports, and goes on to DRAM.
APART static void pass_to_dram(const L2 *l2, Transaction *transaction, DramNeeds *needs) {
    const Request *request = transaction->request;
    l2->slices[transaction->home].sectors += (uint64_t)count_sectors(request->sectors);
    transaction->latency = l2->params->dram.latency;
    if (request->kind != REQUEST_WRITE)
        use_dram(l2, transaction->line_home, whole_bursts(l2, request->sectors), false, transaction->sent_at,
                 &transaction->home_wait, needs);
    if (request->kind != REQUEST_READ)
        use_dram(l2, transaction->line_home, request->sectors, true, transaction->sent_at,
                 &transaction->home_wait, needs);
    if (request->kind == REQUEST_ATOMIC)
        use_atomic_unit(l2, transaction);
}

static inline void pass_near_slice(const L2 *l2, Transaction *transaction) {
    const Request *request = transaction->request;
    enter_slice(l2, transaction->near, transaction, &transaction->wait);
    if (request->kind != REQUEST_WRITE)
        wait_for(&transaction->wait, port_wait(&l2->slices[transaction->near].out, transaction->sent_at,
                                               count_sectors(request->sectors) * l2->read_sector));
}

APART static void join_or_pass(const L2 *l2, Transaction *transaction) {
    const Request *request = transaction->request;
    WaitingRead *read = coalescer_entry(l2->slices[transaction->near].waiting, request);
    if (coalescer_join(read, l2->params, request, transaction->sent_at, &transaction->wait))
        return;
    pass_near_slice(l2, transaction);
    coalescer_note(read, request, transaction->sent_at, transaction->wait);
}

void l2_look_up(const L2 *l2, Transaction *transaction, DramNeeds *needs) {
    const Request *request = transaction->request;
    if (request->kind == REQUEST_FLUSH)
        return;
    if (request->may_join)
        join_or_pass(l2, transaction);
    else
        pass_near_slice(l2, transaction);
    bool is_far = transaction->near != transaction->home;
    if (request->kind == REQUEST_READ && l2->params->l2.size) {
        if (is_far)
            read_through_copy(l2, transaction, needs);
        else
            read_at_home(l2, transaction, request->sectors, needs);
        return;
    }
    if (!l2->params->l2.size)
        pass_to_dram(l2, transaction, needs);
    else if (request->kind == REQUEST_WRITE)
        write(l2, transaction, needs);
    else
        update(l2, transaction, needs);
    if (is_far)
        cross_partitions(l2, transaction, request->sectors);
}

void l2_await_data(const L2 *l2, Transaction *transaction) {
    Cycle now = transaction->sent_at, wait = transaction->home_wait;
    if (transaction->home_use == DATA_FILLED)
        *ready_at(l2, transaction, transaction->home, transaction->home_way) =
            now + l2->params->dram.latency + wait;
    else if (transaction->home_use == DATA_AWAITED)
        wait_for(&wait, *ready_at(l2, transaction, transaction->home, transaction->home_way) - now);
    wait_for(&wait, transaction->copy_wait);
    if (transaction->copy_use == DATA_FILLED)
        *ready_at(l2, transaction, transaction->near, transaction->copy_way) =
            now + transaction->latency + wait;
    else if (transaction->copy_use == DATA_AWAITED)
        wait_for(&wait, *ready_at(l2, transaction, transaction->near, transaction->copy_way) - now);
    wait_for(&transaction->wait, wait);
}

void l2_empty(L2 *l2) {
    memset(l2->tags.sets, 0,
           (size_t)l2->sets.value * (size_t)l2->params->l2.slices * (size_t)l2->tags.set_bytes);
}

void l2_hold(L2 *l2, Line line) {
    Request request = {.line = line, .sectors = ALL_SECTORS};
    Transaction transaction;
    l2_route(l2, &request, 0, &transaction);
    uint32_t *keys = tags_set(&l2->tags, transaction.first_set + transaction.home);
    int way = tags_find(&l2->tags, keys, line);
    if (way == NO_WAY) {
        way = tags_victim(&l2->tags, keys);
        tags_place(keys, way, line);
    }
    ((L2Line *)tags_notes(&l2->tags, keys))[way] = (L2Line){.valid = ALL_SECTORS};
    tags_use(&l2->tags, keys, way);
    drop_copies(l2, &transaction, transaction.home);
}
