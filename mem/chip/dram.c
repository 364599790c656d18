#include "mem/chip/dram.h"

#include "mem/match.h"

#include <assert.h>
#include <string.h>

void dram_create(Dram *dram, const MemoryParams *params, uint32_t salt) {
    int channels = params->l2.slices * params->dram.channels_per_slice;
    double sector_cycles = SECTOR_BYTES * channels / (params->dram.bandwidth * params->dram.efficiency);
    *dram = (Dram){.params = params,
                   .read_sector = ticks_of(sector_cycles),
                   .write_sector = ticks_of(sector_cycles * params->dram.write_cost),
                   .request = ticks_of(params->dram.request_interval),
                   .activate = {ticks_of(params->dram.activate_interval),
                                ticks_of(params->dram.activate_interval + params->dram.write_recovery)},
                   .row_lines = divisor_of(params->dram.row_size / LINE_BYTES),
                   .slice_channels = divisor_of(params->dram.channels_per_slice),
                   .banks = divisor_of(params->dram.banks),
                   .salt = salt};
}

static inline Cycle after_refresh(DramBank *bank, const MemoryParams *params, Cycle now) {
    Cycle since_end = now - (bank->refresh_at + params->dram.refresh_time);
    if (since_end >= 0)
        bank->refresh_at += (since_end / params->dram.refresh_interval + 1) * params->dram.refresh_interval;
    return now < bank->refresh_at ? now : bank->refresh_at + params->dram.refresh_time;
}

static inline Cycle can_open_at(const DramBank *bank, const MemoryParams *params) {
    return bank->open_row ? bank->opened_at + params->dram.row_cycle : 0;
}

static Cycle ready_at(const DramView *view, int place) {
    const DramChannel *channel = (const DramChannel *)((const char *)view - offsetof(DramChannel, view));
    if (place < 0 || place >= view->count)
        return NEVER;
    const MemoryParams *params = channel->dram->params;
    DramBank *bank = &channel->banks[channel->queued_banks[place]];
    Cycle at = after_refresh(bank, params, view->now);
    return view->row_hits >> place & 1
               ? at
               : MAX(at, can_open_at(bank, params) + (bank->open_row ? params->dram.row_miss_latency : 0));
}

// The banks take their refreshes in turn.
void channel_create(DramChannel *channel, Arena *arena, const Dram *dram, uint32_t crew, uint64_t seed) {
    const MemoryParams *params = dram->params;
    *channel =
        (DramChannel){.choice_at = NEVER,
                      .dram = dram,
                      .banks = NEW(arena, DramBank, params->dram.banks),
                      .view = {.capacity = params->dram.queue,
                               .ready_at = ready_at,
                               .seed = splitmix64(seed),
                               .params = params->policies.scheduler_params,
                               .state = arena_alloc(arena, 1, params->policies.scheduler->state_size)}};
    Cycle interval = params->dram.refresh_interval,
          phase = (Cycle)(splitmix64((uint64_t)dram->salt << 32 | crew) % (uint64_t)interval);
    for (int bank = 0; bank < params->dram.banks; bank++)
        channel->banks[bank].refresh_at = (phase + bank * interval / params->dram.banks) % interval;
}

// Takes the first request that waits for room into the queue.
static inline DramRequest *admit(DramChannel *channel, Cycle now) {
    DramView *view = &channel->view;
    DramRequest *request = &channel->requests.items[channel->first + view->count];
    QueueMask bit = (QueueMask)1 << view->count;
    cpu_prefetch_for_write(request + 3);
    request->queued_at = now;
    *(request->is_write ? &view->writes : &view->reads) |= bit;
    view->row_hits |= channel->banks[request->bank].open_row == request->row + 1 ? bit : 0;
    channel->queued_banks[view->count++] = request->bank;
    return request;
}

static inline void enqueue(DramChannel *channel, Arena *arena, DramRequest request) {
    assert(channel->choice_at >= request.queued_at);
    const Dram *dram = channel->dram;
    request.bank = (uint8_t)spread(request.row, dram->banks, dram->salt).remainder;
    int left = channel->requests.count - channel->first;
    if (channel->first > 2 * left) {
        memcpy(channel->requests.items, channel->requests.items + channel->first,
               (size_t)left * sizeof request);
        channel->requests.count = left;
        channel->first = 0;
    }
    *APPEND(arena, channel->requests) = request;
    channel->awaited += request.ticket != NO_TICKET;
    if (!channel_has_room(channel))
        return;
    admit(channel, request.queued_at);
    channel->choice_at = MAX(port_free_cycle(&channel->bus), request.queued_at);
}

APART static void enqueue_later_ones(DramChannel *channel, Arena *arena, Cycle now) {
    DramRequest *later = channel->later.items;
    for (; channel->first_later < channel->later.count && later[channel->first_later].queued_at <= now;
         channel->first_later++) {
        later[channel->first_later].queued_at = now;
        enqueue(channel, arena, later[channel->first_later]);
    }
    if (channel->first_later > channel->later.count / 2) {
        channel->later.count -= channel->first_later;
        memcpy(later, later + channel->first_later, (size_t)channel->later.count * sizeof *later);
        channel->first_later = 0;
    }
}

void channel_add(DramChannel *channel, Arena *arena, DramRequest request) {
    *(request.is_write ? &channel->sectors_written : &channel->sectors_read) += request.sectors;
    enqueue(channel, arena, request);
    if (channel->later.count)
        enqueue_later_ones(channel, arena, request.queued_at);
}

void channel_add_later(DramChannel *channel, Arena *arena, DramRequest write) {
    channel->sectors_written += write.sectors;
    *APPEND(arena, channel->later) = write;
}

static inline QueueMask without_place(QueueMask places, int place) {
    QueueMask older = low_bits(place);
    return (places & older) | (places >> 1 & ~older);
}

static inline DramRequest take(DramChannel *channel, int place) {
    DramView *view = &channel->view;
    DramRequest *queue = channel->requests.items + channel->first++, request = queue[place];
    if (place)
        memmove(queue + 1, queue, (size_t)place * sizeof request);
    view->count--;
    // The loop visits every place and counts in bytes, so that it becomes a few vector instructions.
    for (uint8_t i = 0; i < (uint8_t)DRAM_QUEUE_LIMIT; i++) {
        uint8_t own = channel->queued_banks[i], next = channel->queued_banks[i + 1];
        channel->queued_banks[i] = i < (uint8_t)place ? own : next;
    }
    view->reads = without_place(view->reads, place);
    view->writes = without_place(view->writes, place);
    view->row_hits = without_place(view->row_hits, place);
    return request;
}

static inline void open_row(DramChannel *channel, const DramRequest *request) {
    DramView *view = &channel->view;
    DramBank *bank = &channel->banks[request->bank];
    Cycle wanted_at = MAX(request->queued_at, can_open_at(bank, channel->dram->params));
    bank->opened_at =
        wanted_at + port_wait(&channel->activations, wanted_at, channel->dram->activate[request->is_write]);
    bank->open_row = request->row + 1;
    channel->rows_opened++;
    QueueMask rivals =
        match_all_bytes(channel->queued_banks, view->count, request->bank) & low_bits(view->count);
    view->row_hits &= ~rivals;
    EACH_BIT(place, rivals)
        view->row_hits |= (QueueMask)(channel->requests.items[channel->first + place].row == request->row)
                          << place;
}

// Returns when its data begins to move.
static inline Cycle transfer(DramChannel *channel, const DramRequest *request, Cycle now) {
    const Dram *dram = channel->dram;
    const MemoryParams *params = dram->params;
    DramBank *bank = &channel->banks[request->bank];
    if (bank->open_row != request->row + 1)
        open_row(channel, request);
    Cycle start = MAX(after_refresh(bank, params, now), bank->opened_at + params->dram.row_miss_latency);
    if (request->is_write != channel->view.is_writing)
        channel->bus.free_at += (Ticks)params->dram.turn_time * TICKS_PER_CYCLE;
    channel->view.is_writing = request->is_write;
    Ticks duration = request->sectors * (request->is_write ? dram->write_sector : dram->read_sector);
    return start + port_wait(&channel->bus, start, MAX(duration, dram->request));
}

// The scheduler has left the bus idle.
APART static Cycle next_change(const DramChannel *channel) {
    const DramView *view = &channel->view;
    Cycle next = view->requests->queued_at + channel->dram->params->dram.patience;
    for (int place = 0; place < view->count; place++) {
        Cycle at = ready_at(view, place);
        next = at > view->now ? MIN(next, at) : next;
    }
    return next;
}

void channel_choose(DramChannel *channel, Arena *arena, DramNewsList *news) {
    const MemoryParams *params = channel->dram->params;
    DramView *view = &channel->view;
    Cycle now = view->now = channel->choice_at;
    view->requests = channel->requests.items + channel->first;
    bool is_starved = now - view->requests->queued_at >= params->dram.patience;
    int place = is_starved ? 0 : params->policies.scheduler->pick(view);
    int known = news->count;
    if (place == NO_REQUEST) {
        channel->choice_at = next_change(channel);
        return;
    }
    if (place < 0 || place >= view->count) {
        channel->has_failed = true;
        place = 0;
    }
    DramRequest request = take(channel, place);
    Cycle start = transfer(channel, &request, now);
    if (request.ticket != NO_TICKET)
        *APPEND(arena, *news) = (DramNews){request.ticket, now, start};
    if (channel->first + view->count < channel->requests.count) {
        DramRequest *next = admit(channel, now);
        if (next->is_posted && next->ticket != NO_TICKET) {
            *APPEND(arena, *news) = (DramNews){next->ticket, now, now};
            next->ticket = NO_TICKET;
        }
    }
    channel->awaited -= news->count - known;
    channel->choice_at = view->count ? port_free_cycle(&channel->bus) : NEVER;
}
