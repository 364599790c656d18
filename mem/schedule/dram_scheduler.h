// DRAM schedulers. The channel knows its timing; a scheduler only chooses the request that is served next.
// A new one is a file here and a row in dram_schedulers.def, or a shared object; see docs/memory-policies.md.
#ifndef MEM_SCHEDULE_DRAM_SCHEDULER_H
#define MEM_SCHEDULE_DRAM_SCHEDULER_H

#include "base/bits.h"
#include "base/keys.h"

#include <stdbool.h>

// Shared objects are built against this file and base/keys.h. Raise this with any change to their types.
enum { DRAM_SCHEDULER_INTERFACE = 1 };

enum { DRAM_QUEUE_LIMIT = 64, NO_REQUEST = -1 };

// A bit for each place in a channel's queue. The lowest is the oldest request's.
typedef uint64_t QueueMask;

// Sectors of one line.
typedef struct {
    Cycle queued_at;
    uint32_t row; // its number in the channel
    int ticket;   // L2's own
    uint16_t sm;  // whose access has led to it
    uint8_t bank, sectors;
    bool is_write;
    bool is_posted; // L2 waits only until it is in the queue
} DramRequest;

// One channel, in the cycle of a choice.
typedef struct DramView {
    Cycle now;
    const DramRequest *requests; // oldest first
    int count, capacity;         // the first is never 0
    QueueMask reads, writes;
    QueueMask row_hits; // their rows are open
    bool is_writing;    // the bus was last used for a write, so a read must turn it round
    // When the request's bank can begin on it: `now`, unless the bank is opening another row or refreshing.
    Cycle (*ready_at)(const struct DramView *view, int place);
    uint64_t seed; // follows from the run's, and differs from every other channel's
    const void *params;
    void *state; // each channel has its own
} DramView;

typedef struct {
    const char *name, *summary;
    const Key *keys; // optional; they fill a structure of `params_size` bytes
    size_t params_size;
    const void *defaults; // that structure, for a shared object
    size_t state_size;    // zero at first

    // Called when the bus is free. Returns a place, whose request then has the bus as soon as it is ready; or
    // NO_REQUEST, to be asked again when another request comes or becomes ready.
    int (*pick)(const DramView *view);
} DramScheduler;

// Ends the source of a shared object: EXPORT_DRAM_SCHEDULER(.name = "mine", .pick = pick);
#define EXPORT_DRAM_SCHEDULER(...)                                                   \
    __attribute__((visibility("default"))) const int wsim_dram_scheduler_interface = \
        DRAM_SCHEDULER_INTERFACE;                                                    \
    __attribute__((visibility("default"))) const DramScheduler wsim_dram_scheduler = {__VA_ARGS__}

// NO_REQUEST if none of them is ready.
static inline int oldest_ready(const DramView *view, QueueMask places) {
    EACH_BIT(place, places)
        if (view->ready_at(view, place) == view->now)
            return place;
    return NO_REQUEST;
}

#endif
