// Between L2 and DRAM: the requests that go to the channels, and those who wait for them.
#include "mem/chip/l2/parts.h"

enum { FIRST_RING = 64 };

static inline void answer(const L2 *l2, SliceGroup *group, DramNews news) {
    Cycle cycle = l2->lag.slow ? lag_cycle_of(&l2->lag, news.chosen_at) : news.chosen_at;
    for (int number = news.ticket; number != NO_WAITER; number = group_waiter(group, number)->next) {
        DramWaiter *waiter = group_waiter(group, number);
        waiter->done_at = MAX(news.done_at, waiter->done_at);
        waiter->is_answered = true;
        Cycle passed_at = waiter->done_at + (waiter->is_posted ? 0 : waiter->latency);
        *APPEND(&group->arena, group->answers) =
            (Answer){number, cycle + lag_shorten(&l2->lag, cycle, passed_at - news.chosen_at)};
        group->unanswered--;
    }
}

// It is put off, so that the CPU can fetch the waiters meanwhile.
static void tell_news(const L2 *l2, SliceGroup *group) {
    EACH(news, group->news)
        answer(l2, group, *news);
    group->news.count = 0;
}

WHOLE APART static void make_choice(SliceGroup *group, DramChannel *channel) {
    int known = group->news.count;
    channel_choose(channel, &group->arena, &group->news);
    for (int i = known; i < group->news.count; i++)
        cpu_prefetch_line(group_waiter(group, group->news.items[i].ticket));
}

static inline void make_choices(SliceGroup *group, DramChannel *channel, Cycle before) {
    while (channel->choice_at < before)
        make_choice(group, channel);
}

// Brings the channel up to the transaction's cycle, so that it does not matter when a window has ended.
static inline DramChannel *channel_for(const L2 *l2, const Transaction *transaction, const Slice *slice,
                                       DramPlace place) {
    DramChannel *channel = &slice->channels[place.channel];
    make_choices(&l2->slice_groups[transaction->group], channel, transaction->sent_at);
    return channel;
}

APART static void grow_ring(SliceGroup *group) {
    SliceGroup old = *group;
    int64_t places = group->ring ? 2 * (group->last_place + 1) : FIRST_RING;
    group->ring = NEW(&group->arena, DramWaiter, places);
    group->last_place = places - 1;
    for (int64_t number = group->oldest; number < group->next; number++)
        *group_waiter(group, number) = *group_waiter(&old, number);
}

static inline DramWaiter *add_waiter(const L2 *l2, Transaction *transaction, int latency) {
    SliceGroup *group = &l2->slice_groups[transaction->group];
    if (group->next - group->oldest >= group->last_place)
        grow_ring(group);
    transaction->waiter = (int)(group->next++ & INT32_MAX);
    cpu_prefetch_for_write(group_waiter(group, group->next + 2));
    group->unanswered++;
    const Request *request = transaction->request;
    DramWaiter *waiter = waiter_of(l2, transaction);
    *waiter = (DramWaiter){.next = NO_WAITER,
                           .latency = latency,
                           .sm = request->sm,
                           .ticket = request->ticket,
                           .is_posted = request_is_posted(request)};
    return waiter;
}

static inline DramRequest request_of(const Transaction *transaction, DramPlace place, unsigned sectors) {
    return (DramRequest){.queued_at = transaction->sent_at,
                         .row = place.row,
                         .ticket = NO_TICKET,
                         .sm = transaction->request->sm,
                         .sectors = (uint8_t)count_sectors(sectors)};
}

void dram_fetch(const L2 *l2, Transaction *transaction, unsigned sectors) {
    DramPlace place = dram_locate(&l2->dram, transaction->index);
    DramChannel *channel = channel_for(l2, transaction, &l2->slices[transaction->home], place);
    DramRequest request = request_of(transaction, place, sectors);
    transaction->latency = l2->params->dram.latency;
    add_waiter(l2, transaction, transaction->latency);
    request.ticket = transaction->waiter;
    channel_add(channel, &l2->slice_groups[transaction->group].arena, request);
}

void dram_write(const L2 *l2, Transaction *transaction, Slice *slice, Line line, unsigned sectors,
                unsigned partial) {
    Arena *arena = &l2->slice_groups[transaction->group].arena;
    DramPlace place = dram_locate(&l2->dram, l2_index_of(l2, line));
    DramChannel *channel = channel_for(l2, transaction, slice, place);
    DramRequest write = request_of(transaction, place, sectors);
    write.is_write = true;
    DramRequest first = partial ? request_of(transaction, place, partial) : write;
    first.is_posted = true;
    if (transaction->request->kind == REQUEST_WRITE && transaction->waiter == NO_WAITER &&
        !channel_has_room(channel)) {
        add_waiter(l2, transaction, 0);
        first.ticket = transaction->waiter;
    }
    channel_add(channel, arena, first);
    if (partial) {
        write.queued_at += l2->params->l2.merge_time;
        channel_add_later(channel, arena, write);
        wait_for(&transaction->wait, port_wait(&slice->from_crossbar, transaction->sent_at, l2->merge));
    }
}

APART static void follow_fill(const L2 *l2, Transaction *transaction, int64_t number, bool at_home) {
    SliceGroup *group = &l2->slice_groups[transaction->group];
    if (!group_waiter(group, number)->is_answered) {
        channel_for(l2, transaction, &l2->slices[transaction->home],
                    dram_locate(&l2->dram, transaction->index));
        tell_news(l2, group);
    }
    DramWaiter leader = *group_waiter(group, number);
    int latency = (at_home ? l2->params->dram.latency : leader.latency) + l2->params->l2.replay_latency;
    if (leader.is_answered) {
        wait_for(&transaction->wait, leader.done_at + latency - transaction->sent_at);
        return;
    }
    DramWaiter *follower = add_waiter(l2, transaction, latency);
    follower->done_at = leader.done_at;
    follower->next = leader.next;
    group_waiter(group, number)->next = transaction->waiter;
}

void await_fill(const L2 *l2, Transaction *transaction, const WayTimes *times, bool at_home) {
    if (times->ready_at >= 0)
        wait_for(&transaction->wait, times->ready_at + l2->params->l2.replay_latency - transaction->sent_at);
    else if (~times->ready_at >= l2->slice_groups[transaction->group].oldest)
        follow_fill(l2, transaction, ~times->ready_at, at_home);
}

// A channel that nobody waits for makes its choices when its next request comes.
void l2_run_dram(const L2 *l2, int group, Cycle end) {
    SliceGroup *own = &l2->slice_groups[group];
    Cycle before = end + lag_at(&l2->lag, end);
    const Slice *first = &l2->slices[(uint32_t)group * l2->partitions.value];
    for (const Slice *slice = first; own->unanswered && slice < first + l2->partitions.value; slice++)
        for (int i = 0; i < l2->params->dram.channels_per_slice; i++)
            if (slice->channels[i].awaited)
                make_choices(own, &slice->channels[i], before);
    tell_news(l2, own);
}

void l2_end_window(const L2 *l2, int group, Cycle earliest) {
    SliceGroup *own = &l2->slice_groups[group];
    own->answers.count = 0;
    Cycle past = earliest - l2->params->l2.replay_latency;
    for (; own->oldest < own->next; own->oldest++) {
        const DramWaiter *waiter = group_waiter(own, own->oldest);
        if (!waiter->is_answered || waiter->done_at + waiter->latency > past)
            return;
    }
}
