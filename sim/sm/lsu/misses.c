// What leaves L1: requests with their tickets, the replies, and the loads that wait for them.
#include "sim/sm/sm.h"

// Gives the number of the pool's latest free item, or else of a new one. The free ones lie in a stack of
// their own, as a list through the items would make the CPU wait for each.
#define POOL_TAKE(arena, pool, free) \
    ((free).count ? (free).items[--(free).count] : ((void)APPEND(arena, pool), (pool).count - 1))

static inline int return_time(const Sm *sm, const Op *op, int wavefronts) {
    return op->latency + sm->config->queue.return_interval * (wavefronts - 1);
}

int load_begin(Sm *sm, const LsuEntry *entry) {
    Lsu *lsu = &sm->lsu;
    Warp *warp = entry->warp;
    int load = POOL_TAKE(&sm->arena, lsu->loads, lsu->free_loads);
    lsu->loads.items[load] = (Load){.warp = warp->index,
                                    .op = entry->op,
                                    .is_fence = entry->kind == LSU_FENCE || entry->kind == LSU_FENCE_CHIP,
                                    .arrives = entry->kind == LSU_ARRIVAL,
                                    .next = NO_ITEM};
    if (warp->oldest_load == NO_ITEM)
        warp->oldest_load = load;
    else
        lsu->loads.items[warp->newest_load].next = load;
    return warp->newest_load = load;
}

void load_use_banks(Sm *sm, int load, Cycle at, int wavefronts) {
    Load *own = &sm->lsu.loads.items[load];
    own->wavefronts = wavefronts;
    own->done_at = at - 1 + return_time(sm, own->op, wavefronts);
}

void load_await(Sm *sm, int load, int ticket) {
    Lsu *lsu = &sm->lsu;
    Ticket *awaited = &lsu->tickets.items[ticket];
    lsu->loads.items[load].lines_awaited++;
    if (awaited->load == NO_ITEM) {
        awaited->load = load;
        awaited->warp = lsu->loads.items[load].warp;
    } else {
        int waiter = POOL_TAKE(&sm->arena, lsu->waiters, lsu->free_waiters);
        lsu->waiters.items[waiter] = (Waiter){load, awaited->next};
        awaited->next = waiter;
    }
    lsu->loads.items[load].requests = ++lsu->loads.items[load].awaited;
}

void load_await_writes(Sm *sm, int load) {
    const Lsu *lsu = &sm->lsu;
    int left = sm->config->memory.l1.writes_in_flight - lsu->write_room;
    for (int ticket = 0; left; ticket++)
        if (lsu->tickets.items[ticket].flits && !lsu->tickets.items[ticket].is_of_tma) {
            load_await(sm, load, ticket);
            left -= lsu->tickets.items[ticket].flits;
        }
}

void load_expect_answer(Sm *sm, int load) {
    sm->lsu.loads.items[load].requests = ++sm->lsu.loads.items[load].awaited;
}

APART static void post_arrival(Sm *sm, Warp *warp, Cycle at) {
    Packet *arrival = warp->async.later_arrivals;
    warp->async.later_arrivals = arrival->next;
    packet_post(sm, arrival, at);
}

void load_finish(Sm *sm, Warp *warp, int number) {
    Lsu *lsu = &sm->lsu;
    if (number != warp->oldest_load)
        return;
    while (warp->oldest_load != NO_ITEM && !lsu->loads.items[warp->oldest_load].awaited) {
        int index = warp->oldest_load;
        Load *load = &lsu->loads.items[index];
        // Its data follows that of the load before it.
        Cycle turn_at = warp->loads_done_at + sm->config->queue.return_interval * load->wavefronts;
        Cycle done_at = warp->loads_done_at = MAX(load->done_at, turn_at);
        board_resolve(&warp->boards, load->op->write_board, load->op, true, done_at);
        board_resolve(&warp->boards, DRAIN_BOARD, load->op, false, done_at);
        if (load->is_fence)
            warp->hold_until = done_at;
        if (load->arrives)
            post_arrival(sm, warp, done_at + 1);
        warp->oldest_load = load->next;
        *APPEND(&sm->arena, lsu->free_loads) = index;
    }
    warp_reconsider(sm, warp);
}

// A request that brings data holds the port for each of its `flits`.
static inline Request *send(Sm *sm, RequestKind kind, Line line, unsigned sectors, int flits, bool is_posted,
                            Cycle earliest) {
    Lsu *lsu = &sm->lsu;
    int ticket = POOL_TAKE(&sm->arena, lsu->tickets, lsu->free_tickets);
    lsu->tickets.items[ticket] =
        (Ticket){.way = NO_WAY, .flits = (uint8_t)(is_posted ? flits : 0), .load = NO_ITEM, .next = NO_ITEM};
    *(is_posted ? &lsu->write_room : &lsu->read_room) -= is_posted ? flits : 1;

    Ticks duration = MAX(lsu->request_ticks, flits * lsu->write_flit_ticks);
    Request *request = APPEND(&sm->arena, lsu->outbox);
    *request = (Request){.stamp.cycle = earliest + port_wait(&lsu->to_crossbar, earliest, duration),
                         .line = line,
                         .ticket = (uint16_t)ticket,
                         .sm = (uint16_t)sm->number,
                         .kind = (uint8_t)kind,
                         .sectors = (uint8_t)sectors};
    return request;
}

Request *request_send_read(Sm *sm, RequestKind kind, Line line, unsigned sectors, Cycle earliest) {
    return send(sm, kind, line, sectors, 0, false, earliest);
}

// A write has a flit for each sector, and a partial one another for its mask.
Request *request_send_write(Sm *sm, Line line, ByteMask bytes, Cycle earliest) {
    unsigned sectors = touched_sectors(bytes);
    bool is_partial = whole_sectors(bytes) != sectors;
    Request *request =
        send(sm, REQUEST_WRITE, line, sectors, count_sectors(sectors) + is_partial, true, earliest);
    request->carried = (uint8_t)count_sectors(sectors);
    request->is_partial = is_partial;
    request->bytes = bytes;
    return request;
}

Request *request_send_atomic(Sm *sm, Line line, unsigned sectors, int carried, bool returns, Cycle earliest) {
    Request *request = send(sm, REQUEST_ATOMIC, line, sectors, 1 + carried, !returns, earliest);
    request->passes = request->carried = (uint8_t)MAX(carried, 1);
    request->is_partial = true;
    request->returns = returns;
    request->has_one_lane = !carried;
    return request;
}

static inline void give_room_back(Lsu *lsu, const Ticket *ticket) {
    *(ticket->flits ? &lsu->write_room : &lsu->read_room) += MAX(ticket->flits, 1);
}

void request_hand_to_tma(Sm *sm, const Request *request, int number) {
    Ticket *ticket = &sm->lsu.tickets.items[request->ticket];
    ticket->is_of_tma = true;
    ticket->load = number;
    give_room_back(&sm->lsu, ticket);
}

void reply_expect(Sm *sm, uint32_t ticket, Cycle arrival) {
    replies_add(&sm->lsu.replies, &sm->arena, ticket, arrival);
    sm->lsu.next_reply_at = MIN(sm->lsu.next_reply_at, arrival);
}

void replies_gather(Sm *sm, Cycle end) {
    if (sm->lsu.next_reply_at < end)
        replies_sort(&sm->lsu.replies, &sm->arena, end);
}

// Data goes back to the sub-core as it comes in, so only what is yet to come must follow this.
void load_take_answer(Sm *sm, int number, Cycle now) {
    Load *load = &sm->lsu.loads.items[number];
    int left = (load->wavefronts * load->awaited - 1) / load->requests + 1;
    Cycle returned_at = now + sm->config->memory.l1.fill_latency + return_time(sm, load->op, left);
    load->done_at = MAX(load->done_at, returned_at);
    if (!--load->awaited)
        load_finish(sm, &sm->warps[load->warp], number);
}

static inline void take_line(Sm *sm, int load, Cycle now) {
    Load *own = &sm->lsu.loads.items[load];
    if (!--own->lines_awaited)
        load_queue_answer(&sm->lsu.load_queue, own->place);
    load_take_answer(sm, load, now);
}

static void take_reply(Sm *sm, int number, Cycle now) {
    Lsu *lsu = &sm->lsu;
    bool was_full = lsu_is_full(lsu);
    Ticket *ticket = &lsu->tickets.items[number];
    if (ticket->is_of_tma) {
        *APPEND(&sm->arena, lsu->free_tickets) = number;
        tma_take_reply(sm, ticket->load, ticket->flits > 0, now);
        return;
    }
    if (ticket->way != NO_WAY) {
        l1_fill(l1_place(&lsu->l1, ticket->set, ticket->way), number);
        lsu_note_fill(sm, now);
    }
    if (ticket->load != NO_ITEM)
        take_line(sm, ticket->load, now);
    while (ticket->next != NO_ITEM) {
        int index = ticket->next;
        Waiter *waiter = &lsu->waiters.items[index];
        ticket->next = waiter->next;
        *APPEND(&sm->arena, lsu->free_waiters) = index;
        take_line(sm, waiter->load, now);
    }
    give_room_back(lsu, ticket);
    ticket->flits = 0;
    *APPEND(&sm->arena, lsu->free_tickets) = number;
    if (was_full && !lsu_is_full(lsu)) {
        mio_note_room(sm);
        sm->mio.next_step_at = now;
    }
}

void replies_take(Sm *sm, Cycle now) {
    Lsu *lsu = &sm->lsu;
    while ((lsu->next_reply_at = replies_next_at(&lsu->replies)) <= now)
        take_reply(sm, reply_ticket(lsu->replies.due.items[lsu->replies.taken++]), now);
}
