// The memory system's part of the config. Times are SM cycles, whichever clock they go with.
#ifndef MEM_PARAMS_H
#define MEM_PARAMS_H

#include "mem/policies.h"

// The most cycles of a window, and of a visibility period. A power of two.
enum { WINDOW_LIMIT = 4096 };
enum { WRITE_BUFFER_LIMIT = 32, LOAD_QUEUE_LIMIT = 2048, TLB_LIMIT = 64, COALESCED_READS_LIMIT = 15 };

typedef struct {
    struct {
        int banks;
    } smem;
    struct {
        int size, ways, tag_banks, writes_in_flight, merge_time, stalled_merge_time, load_queue, merge_burst,
            merged_lines, fill_time, turn_time, fill_latency;
        double fill_replays, reads_in_flight;
        const char *replacement;
    } l1;
    struct {
        int entries, reach, miss_latency;
        double miss_interval;
    } tlb;
    struct {
        double sm_requests, sm_write_bandwidth, sm_read_bandwidth, gpc_read_bandwidth, gpc_joined_bandwidth,
            gpc_write_bandwidth;
        int latency, latency_spread, sector_latency, tpc_sms, cpcs, cpc_reads;
    } crossbar;
    struct {
        int size, ways, slices, partitions, interleave, partition_interleave, far_latency, visibility_period;
        int fence_latency, fence_gathering, far_request, coalesced_reads, coalescer_time;
        double slice_bandwidth, flit_interval, request_interval, write_interval, link_bandwidth;
        double fill_interval, mask_interval, atomic_interval, same_address_interval, same_float_interval,
            crowded_interval;
        double far_bandwidth, merge_interval, dirty_share;
        int atomic_latency, replay_latency, lone_request, lone_answer, partial_lines, merge_time, persisting;
        const char *replacement;
        double clock, reference_clock;
    } l2;
    struct {
        int latency, burst, channels_per_slice, banks, row_size, row_miss_latency, row_cycle,
            refresh_interval, refresh_time, refresh_slices, queue, turn_time, patience;
        const char *scheduler;
        double bandwidth, efficiency, write_cost, activate_interval, write_recovery, request_interval, clock,
            reference_clock;
    } dram;

    MemoryPolicies policies; // that the keys name
} MemoryParams;

extern const Key MEMORY_KEYS[];

#endif
