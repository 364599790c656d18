// Serving a window's requests. Every port, tag and channel must meet its own requests in (cycle, SM) order,
// and nothing else matters. One thread takes each request from end to end; a team goes stage by stage, and
// divides each stage by what it changes.
#include "sim/chip/gpu.h"

#include <string.h>

enum {
    SHARD_LIMIT = 64,
    // How many requests ahead of its work a thread has the CPU fetch what they need. A power of two.
    LEAD = 8,
};

void exchange_create(Gpu *gpu) {
    Exchange *x = &gpu->exchange;
    const L2 *l2 = &gpu->crossbar.l2;
    int shards = x->shard_count = MIN(team_size(gpu->team), SHARD_LIMIT), groups = (int)l2->groups.value;
    x->sorters = NEW(gpu->arena, Sorter, team_size(gpu->team));
    x->shards = NEW(gpu->arena, Shard, shards);
    for (int i = 0; i < shards; i++)
        x->shards[i].transfers = NEW(gpu->arena, TransferList, shards);
    x->group_shards = NEW(gpu->arena, uint8_t, groups);
    for (int group = 0; group < groups; group++)
        x->group_shards[group] = (uint8_t)(group * shards / groups);
    x->channel_shards = NEW(gpu->arena, uint8_t, l2->dram.channel_count);
    for (int channel = 0; channel < l2->dram.channel_count; channel++)
        x->channel_shards[channel] = (uint8_t)(channel * shards / l2->dram.channel_count);
}

void exchange_destroy(Gpu *gpu) {
    for (int i = 0; i < gpu->exchange.shard_count; i++)
        arena_free(&gpu->exchange.shards[i].arena);
    for (int i = 0; i < team_size(gpu->team); i++)
        arena_free(&gpu->exchange.sorters[i].arena);
}

static void reply(const Gpu *gpu, const Request *request, Cycle arrival) {
    sm_send_reply(gpu->sms[request->sm], request->ticket, arrival);
}

static void drop_served(const Sender *sender) {
    Lsu *lsu = &sender->sm->lsu;
    lsu->outbox.count -= sender->count;
    memmove(lsu->outbox.items, lsu->outbox.items + sender->count,
            (size_t)lsu->outbox.count * sizeof(Request));
}

// A request's steps lie LEAD turns apart, so that the CPU fetches its tags, and then its way, meanwhile.
WHOLE static void serve_in_turn(const Gpu *gpu, const Stamp *stamp, int count) {
    enum { RING = 4 * LEAD };
    const Crossbar *crossbar = &gpu->crossbar;
    Transaction transactions[RING];
    for (unsigned turn = 0; turn < (unsigned)count + 2 * LEAD; turn++) {
        if (stamp) {
            crossbar_route(crossbar, (const Request *)stamp, &transactions[turn % RING]);
            l2_foresee(&crossbar->l2, &transactions[turn % RING]);
            stamp = stamp->next;
        }
        if (turn - LEAD < (unsigned)count)
            l2_look_up(&crossbar->l2, &transactions[(turn - LEAD) % RING], NULL);
        if (turn >= 2 * LEAD) {
            Transaction *transaction = &transactions[(turn - 2 * LEAD) % RING];
            l2_await_data(&crossbar->l2, transaction);
            reply(gpu, transaction->request, crossbar_reply(crossbar, transaction));
        }
    }
}

static void serve_alone(Gpu *gpu, int count) {
    Exchange *x = &gpu->exchange;
    EACH(sender, x->senders)
        for (Request *request = sender->sm->lsu.outbox.items, *end = request + sender->count; request < end;
             request++)
            calendar_add(&x->sorters->calendar, gpu->now, &request->stamp);
    Stamp *stamp = calendar_take(&x->sorters->calendar);
    if (gpu->uvm)
        for (; stamp; stamp = stamp->next)
            reply(gpu, (const Request *)stamp, paging_serve(gpu, (const Request *)stamp));
    else
        serve_in_turn(gpu, stamp, count);
    EACH(sender, x->senders)
        drop_served(sender);
}

WHOLE static void route_sender(void *context, int index, int member) {
    (void)member;
    const Gpu *gpu = context;
    const Exchange *x = &gpu->exchange;
    Sender sender = x->senders.items[index];
    for (int i = 0; i < sender.count; i++) {
        Transaction *transaction = &x->transactions.items[sender.first_transaction + i];
        crossbar_route(&gpu->crossbar, &sender.sm->lsu.outbox.items[i], transaction);
        x->transaction_shards[sender.first_transaction + i] =
            x->group_shards[l2_group(&gpu->crossbar.l2, transaction)];
        x->transaction_cycles[sender.first_transaction + i] =
            (uint16_t)(transaction->request->stamp.cycle - gpu->now);
    }
}

// A counting sort of the sorter's picked transactions, which it empties.
static void sort_transactions(const Exchange *x, Sorter *sorter, Arena *arena, TransactionList *sorted) {
    if (sorter->picked.count > sorted->capacity)
        sorted->items = NEW(arena, Transaction *, sorted->capacity = 2 * sorter->picked.count);
    memset(sorter->starts, 0, (size_t)(x->window + 1) * sizeof *sorter->starts);
    EACH(number, sorter->picked)
        sorter->starts[x->transaction_cycles[*number] + 1]++;
    for (int cycle = 1; cycle < x->window; cycle++)
        sorter->starts[cycle] += sorter->starts[cycle - 1];
    EACH(number, sorter->picked)
        sorted->items[sorter->starts[x->transaction_cycles[*number]]++] = &x->transactions.items[*number];
    sorted->count = sorter->picked.count;
    sorter->picked.count = 0;
}

// Another thread may have had a transaction last. Returns the one LEAD after number `i`, or NULL.
static const Transaction *fetch_ahead(const TransactionList *transactions, int i) {
    if (i + 2 * LEAD < transactions->count)
        cpu_prefetch_for_write(transactions->items[i + 2 * LEAD]);
    return i + LEAD < transactions->count ? transactions->items[i + LEAD] : NULL;
}

WHOLE static void look_up_groups(void *context, int index, int member) {
    const Gpu *gpu = context;
    const Exchange *x = &gpu->exchange;
    Shard *shard = &x->shards[index];
    Sorter *sorter = &x->sorters[member];
    for (int first = 0; first < x->transactions.count; first += MATCHED_BYTES)
        EACH_BIT(i, match_bytes(&x->transaction_shards[first], (uint8_t)index) &
                        low_bits(x->transactions.count - first))
            *APPEND(&sorter->arena, sorter->picked) = first + i;
    sort_transactions(x, sorter, &shard->arena, &shard->transactions);
    for (int i = 0; i < x->shard_count; i++)
        shard->transfers[i].count = 0;
    for (int i = 0; i < shard->transactions.count; i++) {
        const Transaction *coming = fetch_ahead(&shard->transactions, i);
        if (coming) {
            cpu_prefetch_line(coming->request);
            l2_foresee(&gpu->crossbar.l2, coming);
        }
        Transaction *transaction = shard->transactions.items[i];
        DramNeeds needs;
        needs.count = 0;
        l2_look_up(&gpu->crossbar.l2, transaction, &needs);
        for (int need = 0; need < needs.count; need++) {
            TransferList *list = &shard->transfers[x->channel_shards[needs.items[need].access.channel]];
            *APPEND(&shard->arena, *list) = (Transfer){.stamp.cycle = transaction->request->stamp.cycle,
                                                       .sent_at = transaction->sent_at,
                                                       .access = needs.items[need].access,
                                                       .wait = needs.items[need].wait};
        }
    }
}

_Static_assert(sizeof(Transaction) == CPU_LINE_BYTES, "any address in a transaction tells which it is");

// Transactions lie SM by SM, so their addresses order the transfers of one cycle.
static bool comes_after(const Transfer *a, const Transfer *b) {
    return a->stamp.cycle == b->stamp.cycle &&
           (uintptr_t)a->wait / sizeof(Transaction) > (uintptr_t)b->wait / sizeof(Transaction);
}

WHOLE static void access_channels(void *context, int index, int member) {
    const Gpu *gpu = context;
    const Exchange *x = &gpu->exchange;
    Shard *shard = &x->shards[index];
    for (const Shard *from = x->shards; from < x->shards + x->shard_count; from++)
        EACH(transfer, from->transfers[index])
            calendar_add(&x->sorters[member].calendar, gpu->now, &transfer->stamp);
    shard->in_order.count = 0;
    for (Stamp *stamp = calendar_take(&x->sorters[member].calendar); stamp; stamp = stamp->next) {
        Transfer **place = APPEND(&shard->arena, shard->in_order);
        for (; place > shard->in_order.items && comes_after(place[-1], (Transfer *)stamp); place--)
            *place = place[-1];
        *place = (Transfer *)stamp;
    }
    EACH(transfer, shard->in_order)
        (*transfer)->waited = dram_access(&gpu->crossbar.l2.dram, (*transfer)->access, (*transfer)->sent_at);
}

WHOLE static void await_groups(void *context, int index, int member) {
    (void)member;
    const Gpu *gpu = context;
    const Shard *shard = &gpu->exchange.shards[index];
    for (int i = 0; i < gpu->exchange.shard_count; i++)
        EACH(transfer, shard->transfers[i])
            wait_for(transfer->wait, transfer->waited);
    for (int i = 0; i < shard->transactions.count; i++) {
        fetch_ahead(&shard->transactions, i);
        l2_await_data(&gpu->crossbar.l2, shard->transactions.items[i]);
    }
}

WHOLE static void reply_to_gpc(void *context, int gpc, int member) {
    const Gpu *gpu = context;
    const Exchange *x = &gpu->exchange;
    Sorter *sorter = &x->sorters[member];
    EACH(sender, x->senders)
        for (int i = 0; sender->gpc == gpc && i < sender->count; i++)
            *APPEND(&sorter->arena, sorter->picked) = sender->first_transaction + i;
    sort_transactions(x, sorter, &sorter->arena, &sorter->in_order);
    for (int i = 0; i < sorter->in_order.count; i++) {
        const Transaction *coming = fetch_ahead(&sorter->in_order, i),
                          *transaction = sorter->in_order.items[i];
        if (coming)
            cpu_prefetch_line(coming->request);
        reply(gpu, transaction->request, crossbar_reply(&gpu->crossbar, transaction));
    }
    EACH(sender, x->senders)
        if (sender->gpc == gpc)
            drop_served(sender);
}

static void serve_together(Gpu *gpu, int count) {
    Exchange *x = &gpu->exchange;
    if (count > x->transactions.capacity) {
        x->transactions.items = NEW(gpu->arena, Transaction, x->transactions.capacity = 2 * count);
        x->transaction_shards = NEW(gpu->arena, uint8_t, 2 * count + MATCHED_BYTES);
        x->transaction_cycles = NEW(gpu->arena, uint16_t, 2 * count);
    }
    x->transactions.count = count;
    team_run(gpu->team, x->senders.count, route_sender, gpu);
    team_run(gpu->team, x->shard_count, look_up_groups, gpu);
    team_run(gpu->team, x->shard_count, access_channels, gpu);
    team_run(gpu->team, x->shard_count, await_groups, gpu);
    team_run(gpu->team, gpu->config->gpu.gpcs, reply_to_gpc, gpu);
}

void exchange_serve(Gpu *gpu, Cycle end) {
    Exchange *x = &gpu->exchange;
    int total = x->senders.count = 0;
    EACH(woken, gpu->woken) {
        Sm *sm = *woken;
        int count = sm->lsu.outbox.count;
        while (count && sm->lsu.outbox.items[count - 1].stamp.cycle >= end)
            count--;
        if (count)
            *APPEND(gpu->arena, x->senders) = (Sender){sm, gpu->crossbar.sm_gpcs[sm->number], total, count};
        total += count;
    }
    x->window = (int)(end - gpu->now);
    if (!total)
        return;
    // The driver of a run with paging acts between any two requests.
    (is_worth_sharing(gpu, total) && !gpu->uvm ? serve_together : serve_alone)(gpu, total);
}
