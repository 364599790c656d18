// One warp that touches managed pages one after another, on round numbers.
#ifndef TESTS_UVM_WALK_H
#define TESTS_UVM_WALK_H

#include "tests/support/simulate.h"

// A microsecond is 1,000 cycles, and a page takes one on the link.
#define ROUND_HOST                                                                                 \
    "gpu.clock=1000 gpu.reference_clock=1000 uvm.page_walk=100 uvm.wake_time=1 uvm.batch_time=10 " \
    "uvm.page_time=0.5 "                                                                           \
    "link.to_device_latency=2 link.to_host_latency=3 link.remote_latency=4 "                       \
    "link.to_device_bandwidth=4.096 link.to_host_bandwidth=4.096 "

enum { PAGE = 4096, BLOCK_PAGES = 512, BLOCK = BLOCK_PAGES * PAGE };

// `steps` are words such as r0 and w513, each a read or a write of that page of `data`, which has four VA
// blocks. Each waits for the one before, and passes L1 by.
Wsim *walk(const char *steps, const char *settings);

static inline const HostFigures *host_of(const Wsim *sim) {
    ck_assert(wsim_result(sim)->host);
    return wsim_result(sim)->host;
}

#endif
