// The replies that are on their way to an SM. It takes them in order of cycle and ticket.
#ifndef SIM_SM_LSU_REPLIES_H
#define SIM_SM_LSU_REPLIES_H

#include "base/arena.h"
#include "base/bits.h"
#include "base/system/cache.h"

enum { TICKET_BITS = 16, REPLY_BUCKETS = 16, BUCKET_CYCLES = 256 };

// Replies of about one time, or of whole turns of the buckets later, in no order.
typedef struct {
    LIST(uint64_t) replies; // cycle and ticket
    Cycle earliest;
} ReplyBucket;

// All zero is empty.
typedef struct {
    LIST(uint32_t) due; // those of the window in hand, in order: cycle from `start`, and ticket
    int taken;          // of these
    unsigned filled;    // a bit for each bucket
    Cycle start;
    Cycle later_at; // the first of those left in the buckets, or NEVER
    ReplyBucket buckets[REPLY_BUCKETS];
} Replies;

static inline void replies_add(Replies *replies, Arena *arena, uint32_t ticket, Cycle arrival) {
    unsigned index = (uint64_t)arrival / BUCKET_CYCLES % REPLY_BUCKETS;
    ReplyBucket *bucket = &replies->buckets[index];
    bucket->earliest = bucket->replies.count ? MIN(bucket->earliest, arrival) : arrival;
    *APPEND(arena, bucket->replies) = (uint64_t)arrival << TICKET_BITS | ticket;
    cpu_prefetch_line(bucket->replies.items + bucket->replies.count + CPU_LINE_BYTES / sizeof(uint64_t));
    replies->filled |= 1U << index;
}

// Makes those that arrive before `end` the due ones. All lie within one window.
void replies_sort(Replies *replies, Arena *arena, Cycle end);

static inline Cycle replies_next_at(const Replies *replies) {
    return replies->taken < replies->due.count
               ? replies->start + (replies->due.items[replies->taken] >> TICKET_BITS)
               : replies->later_at;
}

static inline int reply_ticket(uint32_t reply) {
    return (int)(reply & low_bits(TICKET_BITS));
}

#endif
