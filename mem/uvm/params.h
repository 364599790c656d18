// The host's part of the config: its link, and its unified-memory driver. Its times are microseconds.
#ifndef MEM_UVM_PARAMS_H
#define MEM_UVM_PARAMS_H

#include "base/keys.h"

typedef enum { BUFFERS_AS_WRITTEN, BUFFERS_COPIED, BUFFERS_MANAGED, BUFFERS_PREFETCHED } BufferMode;

typedef struct {
    struct {
        int buffers; // BufferMode
        double call_time;
        int copy_in_l2;
    } host;
    struct {
        double to_device_latency, to_host_latency, to_device_bandwidth, to_host_bandwidth, remote_latency;
    } link;
    struct {
        int prefetcher, eviction; // places in PREFETCHERS and EVICTORS
        int page, big_page, va_block, batch, sm_faults, threshold, device_memory, page_walk;
        double oversubscription, wake_time, batch_time, page_time;
    } uvm;
} HostParams;

extern const Key HOST_KEYS[];

#endif
