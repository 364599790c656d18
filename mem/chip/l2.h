// The sectored, write-back L2: partitions of slices, each slice in front of its DRAM channels.
// Every line has a home slice. An SM asks its own partition, which keeps a copy of lines from the others.
//
// Slices that follow one another belong to different partitions, and one of each makes a group. A line's
// home, its copies, their victims and their channels lie in one group, so groups never meet.
//
// Ports serve in order, so a request learns at once how long they take. DRAM does not. A request that needs
// it leaves a waiter, which is answered when the channel's scheduler has chosen.
#ifndef MEM_CHIP_L2_H
#define MEM_CHIP_L2_H

#include "base/system/cache.h"
#include "mem/chip/dram.h"
#include "mem/chip/lag.h"
#include "mem/tags.h"

#include <gsl/gsl_rng.h>

enum { NO_WAITER = NO_TICKET };

// What waits for a request in DRAM's queue.
typedef struct {
    _Alignas(32) Cycle done_at; // DRAM's answer counts as no earlier; once that has come, it is this
    Cycle arrival;              // at the SM, were it not for DRAM
    int next;                   // that waits for the same request
    int latency : 30;           // from DRAM's answer until the data has passed L2
    bool is_posted : 1, is_answered : 1;
    int trip; // what the crossbar adds to that
    uint16_t sm, ticket;
} DramWaiter;

typedef struct {
    int waiter;
    Cycle at; // the SM's cycle in which its data has passed L2
} Answer;

typedef struct {
    _Alignas(CPU_LINE_BYTES) Tags tags;
    Port from_crossbar, requests, in, fills, out, link, atomic_unit;
    uint64_t sectors, sector_hits, atomics, repeated_atomics;
    uint64_t crossbar_requests, crossbar_sectors; // to or from the SMs of its partition
    // Keys, as in the tags: of the line that was last updated, and of the last that had two updates in a row.
    uint32_t last_updated, hot_line;
    uint8_t last_sectors;
    Cycle crowded_until; // atomics that missed wait for DRAM till then
    DramChannel *channels;
} Slice;

typedef struct {
    _Alignas(CPU_LINE_BYTES) Arena arena; // threads serve different groups
    // Waiters are numbered in order, and lie in a ring until their data has come. A way names the waiter of
    // its fill, so an answer need not find the way again.
    DramWaiter *ring;
    int64_t oldest, next, last_place;
    int unanswered;
    DramNewsList news;    // that its waiters have not heard yet
    LIST(Answer) answers; // whose replies are yet to be sent
} SliceGroup;

// The low 31 bits of its number are enough.
static inline DramWaiter *group_waiter(const SliceGroup *group, int64_t number) {
    return &group->ring[number & group->last_place];
}

typedef struct {
    const MemoryParams *params;
    Slice *slices;
    SliceGroup *slice_groups;
    Ticks flit, request, read_sector, write_sector, write_mask, fill_sector, link_sector;
    Ticks atomic, same_address, same_float, crowded, merge;
    Divisor page_lines, chunk_lines, partitions, groups, sets; // sets of one slice
    int writes_at, dirty_ways; // the place of SetWrites in a set, and how many of its ways may be dirty
    uint32_t salt;
    Dram dram;
    Lag lag; // of the SMs. L2 and DRAM count cycles of the full clock
} L2;

// A request on its way through the chip. Queues are counted side by side, each from the cycle at which the
// request was sent, and only the longest delays it: requests then reach every queue in order, and none stands
// idle while it has work.
typedef struct {
    _Alignas(CPU_LINE_BYTES) Cycle sent_at;
    const Request *request;
    Cycle wait;
    int latency;
    uint32_t index, set; // of its line in a slice
    int waiter;          // or NO_WAITER
    uint16_t group;
    uint16_t home, near; // slices; the second is in the SM's partition
    uint8_t gpc;         // its number in that partition
    uint16_t far_bytes;  // that it sends between the partitions
    bool has_joined;     // another read, whose reply it shares
} Transaction;

static inline void wait_for(Cycle *longest, Cycle wait) {
    *longest = MAX(*longest, wait);
}

typedef struct {
    uint64_t sectors, sector_hits, atomics, repeated_atomics, crossbar_requests, crossbar_sectors, dram_read,
        dram_written, dram_rows;
} L2Counts;

// l2/l2.c
// The generator places addresses in slices and sets.
void l2_create(L2 *l2, Arena *arena, const MemoryParams *params, gsl_rng *random);
void l2_destroy(L2 *l2);
// Forgets all lines, and writes none back. The chip must be idle.
void l2_empty(L2 *l2);
// Gives a new L2 the lines of an idle one of the same shape and seed.
void l2_copy_lines(L2 *l2, const L2 *other);
// Lines marked evict-last may keep so many bytes from now on.
void l2_set_aside(L2 *l2, uint64_t bytes);
// Makes all lines normal ones.
void l2_forget_priorities(L2 *l2);
// Since they were last taken.
L2Counts l2_take_counts(L2 *l2);
// Begins the transaction of a request from an SM of this GPC. GPCs are dealt to the partitions in turn.
void l2_route(const L2 *l2, const Request *request, int gpc, Transaction *transaction);

// l2/warm.c
// Puts a line into its home slice, as a copy engine does.
void l2_hold(L2 *l2, Line line);
void l2_warm(const L2 *l2, const Transaction *transaction);

// The rest changes only one group.

// l2/serve.c. Passes the slices' ports and tags. A group's transactions must come in (cycle, SM) order.
void l2_serve(const L2 *l2, Transaction *transaction);
// Only for speed: they have the CPU fetch the transaction's sets, and later what they say of its ways.
void l2_foresee_sets(const L2 *l2, const Transaction *transaction);
void l2_foresee_ways(const L2 *l2, const Transaction *transaction);

// l2/waiters.c
// Lets the group's channels make the choices that fall before this cycle of the SMs.
void l2_run_dram(const L2 *l2, int group, Cycle end);
// The replies of the answers have been sent, and no request will come from before this cycle.
void l2_end_window(const L2 *l2, int group, Cycle earliest);

#endif
