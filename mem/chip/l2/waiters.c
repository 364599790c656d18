// Between L2 and DRAM: the requests that go to the channels, and those who wait for them.
#include "mem/chip/l2/parts.h"

// A way may have been given to another line, or filled again, since.
static inline void note_fill(Cycle *ready, int waiter, Cycle at) {
    if (ready && *ready == ~(Cycle)waiter)
        *ready = at;
}

static inline void answer(const L2 *l2, SliceGroup *group, DramNews news) {
    Cycle cycle = l2->lag.slow ? lag_cycle_of(&l2->lag, news.chosen_at) : news.chosen_at;
    for (int number = news.ticket; number != NO_WAITER; number = group->waiters.items[number].next) {
        DramWaiter *waiter = &group->waiters.items[number];
        Cycle done_at = MAX(news.done_at, waiter->earliest);
        note_fill(waiter->home_ready, number, done_at + l2->params->dram.latency);
        note_fill(waiter->copy_ready, number, done_at + waiter->latency);
        Cycle passed_at = done_at + (waiter->is_posted ? 0 : waiter->latency);
        waiter->answered_at = cycle + lag_shorten(&l2->lag, cycle, passed_at - news.chosen_at);
        *APPEND(&group->arena, group->answered) = number;
        group->unanswered--;
    }
}

APART static void make_choices(const L2 *l2, SliceGroup *group, DramChannel *channel, Cycle before) {
    while (channel->choice_at < before) {
        DramNews news[2];
        int count = channel_choose(channel, news);
        for (int i = 0; i < count; i++)
            answer(l2, group, news[i]);
    }
}

// Brings the channel up to the transaction's cycle, so that it does not matter when a window has ended.
static inline DramChannel *channel_for(const L2 *l2, const Transaction *transaction, const Slice *slice,
                                       DramPlace place) {
    DramChannel *channel = &slice->channels[place.channel];
    if (channel->choice_at < transaction->sent_at)
        make_choices(l2, &l2->slice_groups[transaction->group], channel, transaction->sent_at);
    return channel;
}

static inline DramWaiter *add_waiter(const L2 *l2, Transaction *transaction, int latency) {
    SliceGroup *group = &l2->slice_groups[transaction->group];
    transaction->waiter = group->free_waiter;
    if (transaction->waiter == NO_WAITER) {
        transaction->waiter = group->waiters.count;
        (void)APPEND(&group->arena, group->waiters);
    } else {
        group->free_waiter = waiter_of(l2, transaction)->next;
    }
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
        wait_for(&transaction->wait, port_wait(&slice->in, transaction->sent_at, l2->merge));
    }
}

APART static void follow_fill(const L2 *l2, Transaction *transaction, int leader, bool at_home) {
    DramWaiter *follower = add_waiter(l2, transaction, l2->params->dram.latency);
    DramWaiter *ahead = &l2->slice_groups[transaction->group].waiters.items[leader];
    follower->latency = (at_home ? follower->latency : ahead->latency) + l2->params->l2.replay_latency;
    follower->earliest = ahead->earliest;
    follower->next = ahead->next;
    ahead->next = transaction->waiter;
}

void await_fill(const L2 *l2, Transaction *transaction, const WayTimes *times, bool at_home) {
    if (times->ready_at < 0)
        channel_for(l2, transaction, &l2->slices[transaction->home],
                    dram_locate(&l2->dram, transaction->index));
    if (times->ready_at < 0)
        follow_fill(l2, transaction, (int)~times->ready_at, at_home);
    else
        wait_for(&transaction->wait, times->ready_at + l2->params->l2.replay_latency - transaction->sent_at);
}

// A channel that nobody waits for makes its choices when its next request comes.
void l2_run_dram(const L2 *l2, int group, Cycle end) {
    SliceGroup *own = &l2->slice_groups[group];
    Cycle before = end + lag_at(&l2->lag, end);
    const Slice *first = &l2->slices[(uint32_t)group * l2->partitions.value];
    for (const Slice *slice = first; own->unanswered && slice < first + l2->partitions.value; slice++)
        for (int i = 0; i < l2->params->dram.channels_per_slice; i++)
            if (slice->channels[i].awaited)
                make_choices(l2, own, &slice->channels[i], before);
}

void l2_free_answered(const L2 *l2, int group) {
    SliceGroup *own = &l2->slice_groups[group];
    EACH(number, own->answered) {
        own->waiters.items[*number].next = own->free_waiter;
        own->free_waiter = *number;
    }
    own->answered.count = 0;
}
