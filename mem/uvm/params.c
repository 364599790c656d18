#include "mem/uvm/policy.h"
#include "mem/values/store.h"

#define INTEGER(...) INTEGER_KEY(HostParams, __VA_ARGS__)
#define REAL(...) REAL_KEY(HostParams, __VA_ARGS__)
#define CHOICE(...) CHOICE_KEY(HostParams, __VA_ARGS__)

#define PREFETCHER(name) &PREFETCHER_##name,
const Prefetcher *const PREFETCHERS[] = {
#include "mem/uvm/prefetch/prefetchers.def"
};
#undef PREFETCHER

#define EVICTOR(name) &EVICTOR_##name,
const Evictor *const EVICTORS[] = {
#include "mem/uvm/evict/evictors.def"
};
#undef EVICTOR

#define PREFETCHER(name) #name,
static const char *const PREFETCHER_NAMES[] = {
#include "mem/uvm/prefetch/prefetchers.def"
    NULL,
};

#define EVICTOR(name) #name,
static const char *const EVICTOR_NAMES[] = {
#include "mem/uvm/evict/evictors.def"
    NULL,
};

static const char *const BUFFER_MODES[] = {"as_written", "copied", "managed", "prefetched", NULL};

enum { LEAST_PAGE = REGION_BYTES / BLOCK_PAGE_LIMIT };

const Key HOST_KEYS[] = {
    CHOICE(host, buffers, BUFFER_MODES, "how every [buffer] gets from the host to the device",
           .need = NEEDS_BUFFERS),
    REAL(host, call_time, 0, 1e4, "us", "that a program's host takes to submit a command",
         .need = NEEDS_PROGRAM),
    INTEGER_KEY(HostParams, host, copy_in_l2, 0, 1 << 30, "bytes",
                "at the end of a program's copy from or to the host, that stay in L2", .need = NEEDS_PROGRAM),

    REAL(link, to_device_latency, 0, 1e4, "us", "of a copy from the host, whatever its size",
         .need = NEEDS_HOST_LINK),
    REAL(link, to_host_latency, 0, 1e4, "us", "of a copy to the host", .need = NEEDS_HOST_LINK),
    REAL(link, to_device_bandwidth, 0.1, 1e4, "GB/s", "from the host", .need = NEEDS_HOST_LINK),
    REAL(link, to_host_bandwidth, 0.1, 1e4, "GB/s", "to the host", .need = NEEDS_HOST_LINK),
    REAL(link, remote_latency, 0, 1e4, "us", "added to crossbar.latency for an access to the host's memory",
         .need = NEEDS_PAGING),

    INTEGER(uvm, device_memory, 1, 1 << 20, "MiB", "for buffers, unless uvm.oversubscription is set",
            .need = NEEDS_DEVICE_MEMORY),
    REAL(uvm, oversubscription, 0, 1000, "times",
         "the buffers' footprint over the device's memory; 0 takes uvm.device_memory", .need = NEEDS_PAGING),
    CHOICE(uvm, prefetcher, PREFETCHER_NAMES, "which pages come along with those that faulted",
           .need = NEEDS_PAGING),
    CHOICE(uvm, eviction, EVICTOR_NAMES, "which VA block leaves a full device", .need = NEEDS_EVICTION),
    INTEGER(uvm, threshold, 1, 100, "%", "of a range's pages, above which the tree prefetcher takes the rest",
            .need = NEEDS_TREE_PREFETCHER),
    INTEGER(uvm, page, LEAST_PAGE, REGION_BYTES, "bytes", "the unit of faults and of residency",
            .need = NEEDS_PAGING),
    INTEGER(uvm, big_page, LEAST_PAGE, REGION_BYTES, "bytes", "the least that a prefetcher brings",
            .need = NEEDS_PREFETCHER),
    INTEGER(uvm, va_block, LEAST_PAGE, REGION_BYTES, "bytes",
            "the unit of allocation and eviction, and the most that a prefetcher brings",
            .need = NEEDS_PAGING),
    INTEGER(uvm, batch, 1, 4096, "faults", "that the driver fetches at once", .need = NEEDS_PAGING),
    INTEGER(uvm, sm_faults, 1, 256, "faults", "that one SM can raise between two replays",
            .need = NEEDS_PAGING),
    INTEGER(uvm, page_walk, 1, 100000, "cycles", "from a miss until its fault is in the driver's buffer",
            .need = NEEDS_PAGING),
    REAL(uvm, wake_time, 0, 1e4, "us", "from the first fault until the driver fetches a batch",
         .need = NEEDS_PAGING),
    REAL(uvm, batch_time, 0, 1e4, "us", "of the driver's work on a batch, whatever its size",
         .need = NEEDS_PAGING),
    REAL(uvm, page_time, 0, 1e3, "us", "of its work on each page that a batch moves, either way",
         .need = NEEDS_PAGING),
    {0},
};
