// The GPU as its .ini describes it. Times are SM cycles; sim/config.c says what each key means.
#ifndef SIM_CONFIG_H
#define SIM_CONFIG_H

#include "isa/control.h"
#include "isa/executor.h"
#include "mem/params.h"
#include "mem/uvm/link.h"
#include "mem/uvm/params.h"
#include "sched/block/placement.h"
#include "sched/preempt/preemption.h"
#include "sched/starvation.h"
#include "sim/energy/params.h"

enum {
    SUBCORE_LIMIT = 8,
    USUAL_SUBCORES = 4,
    MIO_QUEUE_LIMIT = 32,
    LSU_QUEUE_LIMIT = 128,
    CARVE_OUT_LIMIT = 32,
    SM_LIMIT = 1024,
    GPC_LIMIT = 64,
    CLUSTER_GROUP_LIMIT = SM_LIMIT + GPC_LIMIT,
    MAP_CACHE_LIMIT = 256
};

typedef enum { CODES_FROM_LISTING, CODES_RECOMPUTED } ControlCodes;
typedef enum { ENGINE_FAST, ENGINE_PLAIN } EngineMode;
typedef enum { ENGINE_NATIVE, ENGINE_PORTABLE } EngineBuild;
typedef enum { ORDER_ASCENDING, ORDER_DESCENDING } SmOrder;

typedef enum { TIMING_EXACT, TIMING_SAMPLED, TIMING_NONE } TimingMode;

// The launches that are timed. The others run for their values alone.
typedef struct {
    const char *kernel, *range; // NULL for any
    int64_t first, last;        // numbers
    bool follows_profiler;
    bool is_everything;
} Region;

#define WHOLE_RUN ((Region){.last = INT64_MAX, .is_everything = true})

typedef LIST(int) IntegerList;

// A policy of any kind, which is built in or has been loaded.
typedef struct {
    const char *noun, *name; // the first tells its kind
    const char *path;        // of its shared object, or NULL
    const void *policy;
    const Key *keys;
    void *params;
} KnownPolicy;

typedef enum { FOR_WARPS, FOR_L1, FOR_L2, FOR_DRAM, POLICY_USES } PolicyUse;

// One key with its resolved value.
typedef struct {
    const Key *key;
    void *field; // that the engine reads, in cycles of the present SM clock
    void *value; // as a config writes it, at the reference clocks
    Origin origin;
    const KnownPolicy *policy; // whose key it is, or NULL
    bool is_what_if;           // the user has set it, and not as part of describing a GPU
} Setting;

typedef struct {
    struct {
        const char *name;
        int architecture, sms, gpcs, validated;
        double clock, reference_clock, tensor_slowdown;
        int tensor_hold, lone_tpcs;
        const char *gpc_tpcs;
    } gpu;
    struct {
        int subcores, warp_slots, blocks, registers, register_unit, fma_lite, fp32_sum_factor;
        int shared_unit, shared_reserved, least_carve_out, barriers;
        double carve_out_factor;
        const char *carve_outs;
    } sm;
    struct {
        int read_window, reuse;
    } registers;
    struct {
        int imad_wide, collision;
    } dispatch;
    struct {
        int taken, split, lane_switch, converge, warpsync, converged, interval, meeting_interval, exit, drain,
            indirect, indirect_interval;
    } branch;
    struct {
        int latency, contended, rivals, phase_noise, phase_period, phase_spread, start_latency, first_latency,
            size, preloaded, miss_latency, line_interval, lines_ahead, prefetched, gpc_size, far_interval,
            l0_size, l0_latency;
    } fetch;
    struct {
        int size, miss_latency, crowded_time, far_line, far_latency;
        double crowd_interval;
    } constants;
    struct {
        int xu, adu, mio, global, lsu, l1, operand_interval, return_interval, read_latency, uniform_result,
            match_pass;
    } queue;
    struct {
        int overhead, head_start, block_latency, warp_interval, rotates;
        double block_interval;
    } launch;
    struct {
        int least_interval, latency, shared_latency, queue, burst, patience;
        double column_interval, port_interval;
    } wgmma;
    struct {
        double column_interval;
        int latency;
    } tcgen05;
    struct {
        int wake_latency, patience;
    } mbarrier;
    struct {
        int commit_latency, parameter_latency, reads, writes, maps;
        double bandwidth;
    } tma;
    struct {
        int latency, barrier_latency, wide_barrier, async_latency, backlog;
        double request_interval, bandwidth, load_bandwidth;
    } cluster;
    struct {
        int printf, malloc, free, heap;
    } call;
    struct {
        int control_codes;
    } code;
    struct {
        int mode, profiler;
        const char *kernel, *launches, *range;
        double tolerance;
    } timing;
    struct {
        int mode, build, window, sm_order, team_threshold;
        double cycle_limit;
    } engine;
    EnergyParams energy;
    Latencies latencies;
    MemoryParams memory;
    HostParams host;
    StarvationParams starvation;
    PlacementParams placing;
    PreemptionParams preempting;

    int carve_outs[CARVE_OUT_LIMIT], carve_out_count; // sm.carve_outs in bytes, ascending
    LIST(const KnownPolicy *) known_policies;
    const KnownPolicy *chosen[POLICY_USES];
    bool has_plugins;
    bool has_plugin_globals; // which threads would share
    Region region;
    const Policy *policy; // for warps
    const void *policy_params;
    const BlockPolicy *placement;
    const Mechanism *mechanism;
    IntegerList tpc_order, gpc_tpcs;
    uint64_t seed; // the run's, for policies
    LIST(Setting) settings;
    Latencies compilers; // what the stall counts of compiled code allow for
} Config;

extern const Key CONFIG_KEYS[];

// The setting whose value lies at `field`, which is one of the config's.
const Setting *config_setting(const Config *config, const void *field);

// An SM's masks have so many bits for each sub-core.
static inline int slot_stride(const Config *config) {
    bool is_usual = config->sm.subcores <= USUAL_SUBCORES && config->sm.warp_slots <= SLOT_LIMIT;
    return is_usual ? SLOT_LIMIT : SLOT_CAPACITY / config->sm.subcores;
}

// A block may always have all that it can name.
static inline int sm_barriers(const Config *config) {
    return MAX(config->sm.blocks * config->sm.barriers, BLOCK_BARRIER_COUNT);
}

// All that an SM sends takes at least this long, so it can run alone for as many cycles.
static inline Cycle longest_window(const Config *config) {
    return MIN(config->memory.crossbar.latency, config->launch.block_latency);
}

// The same, for what the SMs of a cluster send each other.
static inline Cycle longest_cluster_window(const Config *config) {
    return MIN(config->cluster.latency, config->cluster.barrier_latency);
}

static inline Cycle microseconds_in_cycles(const Config *config, double microseconds) {
    return cycles_of_us(microseconds, config->gpu.clock);
}

#endif
