// The sectored, write-back L2: partitions of slices, each partition in front of its DRAM channels.
// Every line has a home slice. An SM asks its own partition, which keeps a copy of lines from the others.
//
// Slices that follow one another belong to different partitions, and one of each makes a group. A line's
// home, its copies and their victims lie in one group, so groups meet only in DRAM. What the tags hold does
// not depend on how long DRAM takes, so many requests can be looked up before any of them has its data.
#ifndef MEM_CHIP_L2_H
#define MEM_CHIP_L2_H

#include "base/system/cache.h"
#include "mem/chip/coalescer.h"
#include "mem/chip/dram.h"
#include "mem/chip/lag.h"
#include "mem/tags.h"

typedef struct {
    _Alignas(CPU_LINE_BYTES) Port tags; // threads serve different groups
    Port in, out, link, atomic_unit;
    uint64_t sectors, sector_hits;
    Line last_updated;
    WaitingRead *waiting;
} Slice;

typedef struct {
    const MemoryParams *params;
    Tags tags; // a set of each slice, then the next of each
    Slice *slices;
    Ticks request, read_sector, write_sector, write_mask, fill_sector, link_sector, atomic, same_address,
        same_float;
    Divisor page_lines, chunk_lines, partitions, groups, sets; // sets of one slice
    uint32_t salt;
    Dram dram;
    Lag lag; // of the SMs. L2 and DRAM count cycles of the full clock
} L2;

// What a request does about the data of a way.
typedef enum { DATA_UNUSED, DATA_AWAITED, DATA_FILLED } DataUse;

// A line's home partition, and its number among that partition's lines.
typedef struct {
    uint32_t partition, index;
} Home;

// A request on its way through the chip. Queues are counted side by side, each from the cycle at which the
// request was sent, and only the longest delays it: requests then reach every queue in order, and none stands
// idle while it has work.
typedef struct {
    _Alignas(CPU_LINE_BYTES) Cycle sent_at;
    Home line_home;
    const Request *request;
    Cycle home_wait, copy_wait; // the longest that delays a fill of its home, and of its partition's copy
    Cycle wait;                 // the longest of the others, and in the end of all
    uint32_t first_set;         // its set in slice 0
    int latency;
    uint16_t home, near; // slices; the second is in the SM's partition
    uint8_t home_way, copy_way;
    uint8_t home_use, copy_use; // DataUse
} Transaction;

static inline void wait_for(Cycle *longest, Cycle wait) {
    *longest = MAX(*longest, wait);
}

// Accesses to DRAM that a look-up leaves to its caller, who lets `wait` wait for each. They are a victim in
// each of two slices, and a fetch.
typedef struct {
    int count;
    struct {
        DramAccess access;
        Cycle *wait;
    } items[3];
} DramNeeds;

typedef struct {
    uint64_t sectors, sector_hits, dram_read, dram_written;
} L2Counts;

// The generator places addresses in slices and sets.
void l2_create(L2 *l2, Arena *arena, const MemoryParams *params, gsl_rng *random);
// Forgets all lines, and writes none back.
void l2_empty(L2 *l2);
// Puts a line into its home slice, as a copy engine does. It takes no time and is not counted.
void l2_hold(L2 *l2, Line line);
// Since they were last taken.
L2Counts l2_take_counts(L2 *l2);

// Begins the transaction of a request from an SM of `partition`.
void l2_route(const L2 *l2, const Request *request, int partition, Transaction *transaction);

static inline int l2_group(const L2 *l2, const Transaction *transaction) {
    return (int)divide(transaction->home, l2->partitions).quotient;
}

// Only for speed: has the CPU fetch the tags that the transaction will look at.
static inline void l2_foresee(const L2 *l2, const Transaction *transaction) {
    const char *home = (const char *)tags_set(&l2->tags, transaction->first_set + transaction->home);
    const char *near = (const char *)tags_set(&l2->tags, transaction->first_set + transaction->near);
    cpu_prefetch_line(home);
    cpu_prefetch_line(home + l2->tags.notes_at);
    cpu_prefetch_line(near);
    cpu_prefetch_line(near + l2->tags.notes_at);
}

// These two change only the transaction's group, whose transactions must come to each in (cycle, SM) order.
// Passes the slices' ports and tags. If `needs` is NULL, it also accesses DRAM.
void l2_look_up(const L2 *l2, Transaction *transaction, DramNeeds *needs);
// Once DRAM has been accessed: completes the transaction's `wait` and `latency`.
void l2_await_data(const L2 *l2, Transaction *transaction);

#endif
