// First ready, first come, first served, after Rixner et al. (ISCA 2000): requests for open rows, and then
// the oldest whose bank is ready. Turning the bus round takes time, so writes are put off and go in batches.
#include "mem/schedule/dram_scheduler.h"

typedef struct {
    struct {
        double write_share;
    } frfcfs;
} Params;

static const Key KEYS[] = {
    REAL_KEY(Params, frfcfs, write_share, 0, 1, "of the queue", "that writes must fill to go before reads"),
    {0},
};

static int first_ready(const DramView *view, QueueMask places) {
    int hit = oldest_ready(view, places & view->row_hits);
    return hit != NO_REQUEST ? hit : oldest_ready(view, places & ~view->row_hits);
}

static int pick(const DramView *view) {
    const Params *p = view->params;
    bool *is_batch = view->state;
    if (view->writes && count_bits(view->writes) >= p->frfcfs.write_share * view->capacity)
        *is_batch = true;
    int place = *is_batch ? first_ready(view, view->writes) : NO_REQUEST;
    if (place != NO_REQUEST)
        return place;
    *is_batch = false;
    place = first_ready(view, view->reads);
    return place != NO_REQUEST ? place : first_ready(view, view->writes);
}

const DramScheduler DRAM_SCHEDULER_frfcfs = {.name = "frfcfs",
                                             .summary = "open rows first, then the oldest; writes in batches",
                                             .keys = KEYS,
                                             .params_size = sizeof(Params),
                                             .state_size = sizeof(bool),
                                             .pick = pick};
