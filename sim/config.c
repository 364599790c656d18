// The config keys of the SM and of the engine. mem/ and the policies declare their own.
#include "sim/config.h"

#include "base/text/ini.h"

#define INTEGER(...) INTEGER_KEY(Config, __VA_ARGS__)
#define REAL(...) REAL_KEY(Config, __VA_ARGS__)
#define CHOICE(...) CHOICE_KEY(Config, __VA_ARGS__)
#define TEXT(...) TEXT_KEY(Config, __VA_ARGS__)
// NOLINTBEGIN(bugprone-macro-parentheses): a member's name takes no brackets
#define TIMING(section, name, member, least, ...)                                               \
    {                                                                                           \
        section, name, KEY_INTEGER, offsetof(Config, latencies.member), least, 10000, "cycles", \
            .meaning = __VA_ARGS__                                                              \
    }
#define COST(name, key, unit, words)                                                        \
    {                                                                                       \
        "energy", key, KEY_REAL, offsetof(Config, energy.costs[COST_##name]), 0, 1e9, unit, \
            .meaning = words, .need = NEEDS_ENERGY                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

static const char *const CONTROL_CODES[] = {"listing", "recompute", NULL};
static const char *const BUILDS[] = {"native", "portable", NULL};
static const char *const MODES[] = {"fast", "plain", NULL};
static const char *const TIMINGS[] = {"exact", "sampled", "none", NULL};
static const char *const ORDERS[] = {"ascending", "descending", NULL};

const Key CONFIG_KEYS[] = {
    TEXT(gpu, name, "the chip, as its driver names it"),
    INTEGER(gpu, architecture, 70, 129, "", "90 for sm_90"),
    INTEGER(gpu, sms, 1, SM_LIMIT, "SMs", "streaming multiprocessors"),
    INTEGER(gpu, gpcs, 1, GPC_LIMIT, "GPCs", "groups of SMs that share a crossbar port"),
    TEXT(gpu, gpc_tpcs,
         "the TPCs of each GPC that a cluster can span; with another number of GPCs, they are dealt evenly"),
    INTEGER(gpu, lone_tpcs, 0, GPC_LIMIT, "TPCs",
            "that the first GPC has beyond those, and that take only clusters of their own size"),
    REAL(gpu, clock, 1, 100000, "MHz", "the SM clock"),
    REAL(gpu, tensor_slowdown, 1, 2, "times", "as long, a cycle of a GPC whose tensor cores work",
         .need = NEEDS_TENSOR_CORES),
    INTEGER(gpu, tensor_hold, 0, 1000000, "cycles", "for which that lasts after their last instruction",
            .need = NEEDS_TENSOR_CORES),
    REAL(gpu, reference_clock, 1, 100000, "MHz",
         "the SM clock in whose cycles the keys of L2, DRAM and the launch overhead are given"),
    CHOICE(gpu, validated, NO_YES, "whether this config has been compared with its GPU"),

    INTEGER(sm, subcores, 1, SUBCORE_LIMIT, "sub-cores", "each has one warp scheduler and its own pipes"),
    INTEGER(sm, warp_slots, 1, SLOT_CAPACITY, "warps",
            "resident in one sub-core; where only sm.subcores is set, the SM keeps its total"),
    INTEGER(sm, blocks, 1, 64, "blocks", "resident in one SM"),
    INTEGER(sm, barriers, 1, BLOCK_BARRIER_COUNT, "barriers",
            "for each of those, in a pool that the blocks share; from sm_90 on", .need = NEEDS_BARRIER_POOL),
    INTEGER(sm, registers, 1024, 1 << 22, "registers", "32-bit, in one SM"),
    INTEGER(sm, register_unit, 32, 8192, "registers", "a warp gets a multiple of this"),
    CHOICE(sm, fma_lite, NO_YES, "whether FP32 has a second pipe beside the one that it shares with IMAD"),
    INTEGER(sm, fp32_sum_factor, 1, 4, "", "on the interval of an MMA that has FP32 sums and no scales",
            .need = NEEDS_TENSOR_CORES),
    INTEGER(sm, shared_unit, 4, 65536, "bytes", "a block gets a multiple of this"),
    INTEGER(sm, shared_reserved, 0, 65536, "bytes", "of shared memory that the system takes in each block"),
    TEXT(sm, carve_outs, "the sizes that shared memory can take out of l1.size, ascending"),
    REAL(sm, carve_out_factor, 1, 64, "times",
         "what the resident blocks need: the driver asks for this much"),
    INTEGER(sm, least_carve_out, 0, 1 << 22, "bytes", "and for no less than this"),

    INTEGER(registers, read_window, 1, 64, "cycles",
            "in which an instruction's reads must fit the two banks"),
    CHOICE(registers, reuse, NO_YES, "whether the operand reuse cache works"),

    INTEGER(dispatch, imad_wide, 1, 64, "cycles", "for which a 64-bit multiply-add holds its sub-core",
            .need = NEEDS_WIDE_MULTIPLIES),
    INTEGER(dispatch, collision, 0, 64, "cycles",
            "after an FP64 or tensor instruction, when a shorter one costs a cycle more; 0 for never",
            .need = NEEDS_LONG_PIPES),

    INTEGER(branch, taken, 0, 10000, "cycles", "added to the stall count when all lanes jump"),
    INTEGER(branch, split, 0, 10000, "cycles", "added when the lanes go different ways"),
    INTEGER(branch, lane_switch, 0, 10000, "cycles", "added when other lanes of the warp take over"),
    INTEGER(branch, converge, 0, 10000, "cycles", "added when lanes that were apart go on together"),
    INTEGER(branch, warpsync, 0, 10000, "cycles", "added to either when the lanes meet at a WARPSYNC",
            .need = NEEDS_WARPSYNC),
    INTEGER(branch, converged, 0, 10000, "cycles", "added to a BSYNC whose lanes were never apart",
            .need = NEEDS_BSYNC),
    INTEGER(branch, interval, 0, 10000, "cycles", "between two jumps of one sub-core"),
    INTEGER(branch, meeting_interval, 0, 10000, "cycles", "between two of its BSYNCs, or changes of lanes"),
    INTEGER(branch, indirect, 0, 10000, "cycles",
            "added for a return, or another jump whose target is in a register"),
    INTEGER(branch, indirect_interval, 0, 10000, "cycles", "between two such jumps in one SM"),
    INTEGER(branch, exit, 0, 10000, "cycles", "added to the last EXIT"),
    INTEGER(branch, drain, 0, 10000, "cycles", "the least from there until the warp retires"),

    INTEGER(fetch, latency, 0, 10000, "cycles", "to fetch the target of a jump from the SM's cache"),
    INTEGER(fetch, contended, 0, 10000, "cycles",
            "added when other warps of the sub-core are ready at the jump"),
    INTEGER(fetch, rivals, 1, SLOT_CAPACITY, "warps", "the fewest such others that add it"),
    CHOICE(fetch, phase_noise, NO_YES,
           "whether warps enter their loops out of step, by delays that the seed draws"),
    INTEGER(fetch, phase_period, 1, 1000000, "seeds", "they do so only at its multiples",
            .need = NEEDS_PHASE_NOISE),
    INTEGER(fetch, phase_spread, 0, 10000, "cycles",
            "the most by which a warp's first pass round a loop is then late", .need = NEEDS_PHASE_NOISE),
    INTEGER(fetch, start_latency, 0, 10000, "cycles", "to fetch a new warp's first instruction"),
    INTEGER(fetch, first_latency, 1, 100000, "cycles", "the same, for an SM's first warp in a launch"),
    INTEGER(fetch, size, 4096, 1 << 22, "bytes", "of the SM's instruction cache"),
    INTEGER(fetch, preloaded, 0, 1 << 22, "bytes", "of a kernel's start, which a launch puts there"),
    INTEGER(fetch, miss_latency, 0, 100000, "cycles", "to bring a line from the GPC's cache",
            .need = NEEDS_LONG_CODE),
    INTEGER(fetch, line_interval, 0, 10000, "cycles", "between two such lines of 8 instructions",
            .need = NEEDS_LONG_CODE),
    INTEGER(fetch, lines_ahead, 0, 16, "lines", "that are asked for with each", .need = NEEDS_LONG_CODE),
    INTEGER(fetch, gpc_size, 4096, 1 << 24, "bytes", "of the GPC's instruction cache",
            .need = NEEDS_LONG_CODE),
    INTEGER(fetch, prefetched, 0, 1 << 24, "bytes", "of a kernel's start, which a launch brings there",
            .need = NEEDS_LONG_CODE),
    INTEGER(fetch, far_interval, 0, 10000, "cycles", "between two lines that must come from L2",
            .need = NEEDS_LONG_CODE),
    INTEGER(fetch, l0_size, 128, 1 << 22, "bytes", "of a sub-core's own instruction cache"),
    INTEGER(fetch, l0_latency, 0, 10000, "cycles", "added to a far jump in a loop that does not fit there"),

    INTEGER(constants, size, 64, 1 << 16, "bytes", "of each constant cache: one for operands, one for LDC",
            .need = NEEDS_CONSTANTS),
    INTEGER(constants, miss_latency, 0, 100000, "cycles", "to bring a line from the next level",
            .need = NEEDS_CONSTANTS),
    REAL(constants, crowd_interval, 0, 1000, "cycles",
         "more for an operand, for each other SM of the GPC that starts the launch too",
         .need = NEEDS_CONSTANTS),
    INTEGER(constants, crowded_time, 0, 100000, "cycles",
            "from an SM's first instruction, for which that holds", .need = NEEDS_CONSTANTS),
    INTEGER(constants, far_line, 64, 1 << 16, "bytes", "that the next level fetches at once",
            .need = NEEDS_FAR_CONSTANTS),
    INTEGER(constants, far_latency, 0, 100000, "cycles", "for that; parameters are there from the start",
            .clock = CLOCK_OF_L2, .need = NEEDS_FAR_CONSTANTS),

    INTEGER(queue, xu, 1, 1024, "cycles", "of work that can wait for a sub-core's special-function unit",
            .need = NEEDS_SPECIAL_FUNCTIONS),
    INTEGER(queue, adu, 1, 1024, "cycles", "of constant loads and special-register reads that can wait"),
    INTEGER(queue, mio, 1, MIO_QUEUE_LIMIT, "instructions",
            "of one sub-core, waiting for shared memory or a barrier"),
    INTEGER(queue, global, 1, MIO_QUEUE_LIMIT, "instructions",
            "of one sub-core, waiting for global or local memory", .need = NEEDS_MEMORY),
    INTEGER(queue, lsu, 1, LSU_QUEUE_LIMIT, "instructions", "of all sub-cores, waiting inside the LSU",
            .need = NEEDS_LSU),
    INTEGER(queue, l1, 1, LSU_QUEUE_LIMIT, "instructions", "waiting between L1's tags and its data banks",
            .need = NEEDS_MEMORY),
    INTEGER(queue, return_interval, 0, 64, "cycles", "for a sub-core to take back one wavefront",
            .need = NEEDS_LSU),
    INTEGER(queue, uniform_result, 0, 10000, "cycles",
            "added when a queued instruction writes a uniform register"),
    INTEGER(queue, match_pass, 0, 10000, "cycles", "added to MATCH.ANY for each value but the first"),
    INTEGER(queue, operand_interval, 0, 64, "cycles", "for a queued instruction to read one register"),
    INTEGER(queue, read_latency, 1, 10000, "cycles", "added to that, until the read scoreboard is released"),

    INTEGER(launch, overhead, 0, 100000000, "cycles", "of a launch, outside the life of its blocks",
            .clock = CLOCK_OF_NONE),
    INTEGER(launch, block_latency, 16, 100000, "cycles",
            "from a block's end until the next can take its place"),
    REAL(launch, block_interval, 0.01, 10000, "cycles",
         "between two blocks that the dispatcher sends, or hears the end of"),
    INTEGER(launch, head_start, 0, 100000000, "cycles",
            "of the overhead in which it deals out blocks that then start together"),
    CHOICE(launch, rotates, NO_YES, "whether the seed picks the SM of the first block; otherwise it is SM 0",
           .need = NEEDS_ROTATION),
    INTEGER(launch, warp_interval, 0, 10000, "cycles", "between two warps that one SM starts"),

    REAL(wgmma, column_interval, 0.01, 100, "cycles", "of the tensor cores for each column of a WGMMA",
         .need = NEEDS_WGMMA),
    INTEGER(wgmma, least_interval, 1, 10000, "cycles", "that any WGMMA takes of them", .need = NEEDS_WGMMA),
    INTEGER(wgmma, latency, 0, 10000, "cycles",
            "added to its arithmetic, until a warp that waits for it goes on", .need = NEEDS_WGMMA),
    INTEGER(wgmma, shared_latency, 0, 10000, "cycles", "added when A comes from shared memory",
            .need = NEEDS_WGMMA),
    INTEGER(wgmma, queue, 1, 1024, "WGMMAs", "that an SM holds, issued and not yet ended",
            .need = NEEDS_WGMMA),
    REAL(wgmma, port_interval, 0, 100, "cycles",
         "of a sub-core's register ports for each accumulator register", .need = NEEDS_WGMMA),
    INTEGER(wgmma, burst, 1, 10000, "cycles", "for which the tensor cores keep those ports at a time",
            .need = NEEDS_WGMMA),
    INTEGER(wgmma, patience, 0, 1000000, "cycles",
            "for which they wait for a gap in the sub-core's arithmetic", .need = NEEDS_WGMMA),

    REAL(tcgen05, column_interval, 0.01, 100, "cycles",
         "of the tensor cores for each column of tensor memory that they write", .need = NEEDS_TCGEN05),
    INTEGER(tcgen05, latency, 1, 10000, "cycles",
            "from the end of their work until a commit arrives at its mbarrier", .need = NEEDS_TCGEN05),

    INTEGER(mbarrier, wake_latency, 1, 10000, "cycles",
            "from a phase's end until a warp that sleeps for it goes on", .need = NEEDS_MBARRIERS),
    INTEGER(mbarrier, patience, 1, 10000000, "cycles", "for which one try sleeps at most",
            .need = NEEDS_MBARRIERS),

    INTEGER(tma, commit_latency, 1, 10000, "cycles",
            "from a store's last request until a warp that waits for it goes on", .need = NEEDS_TMA),
    REAL(tma, bandwidth, 0.1, 4096, "bytes/cycle", "of its loads", .need = NEEDS_TMA),
    INTEGER(tma, writes, 1, 16384, "requests", "that may be unanswered", .need = NEEDS_TMA),
    INTEGER(tma, reads, 1, 16384, "requests", "that may be unanswered", .need = NEEDS_TMA),
    INTEGER(tma, parameter_latency, 0, 10000, "cycles",
            "to fetch a tensor map from among a launch's parameters", .need = NEEDS_TMA),
    INTEGER(tma, maps, 1, MAP_CACHE_LIMIT, "tensor maps", "that it keeps", .need = NEEDS_TMA),

    INTEGER(cluster, latency, 1, 10000, "cycles", "from one SM to another", .need = NEEDS_CLUSTERS),
    INTEGER(cluster, async_latency, 0, 10000, "cycles", "added for st.async and red.async",
            .need = NEEDS_CLUSTERS),
    INTEGER(cluster, barrier_latency, 1, 10000, "cycles",
            "from a block's arrival until the others know of it", .need = NEEDS_CLUSTERS),
    INTEGER(cluster, wide_barrier, 0, 10000, "cycles", "added in a cluster that is larger than a TPC",
            .need = NEEDS_CLUSTERS),
    REAL(cluster, request_interval, 0.01, 10000, "cycles",
         "for each request that an SM sends to another, or gets", .need = NEEDS_CLUSTERS),
    INTEGER(cluster, backlog, 0, 100000, "cycles", "of such work that it may put off while it sends",
            .need = NEEDS_CLUSTERS),
    REAL(cluster, load_bandwidth, 0.01, 10000, "bytes/cycle", "of its loads from others",
         .need = NEEDS_CLUSTERS),
    REAL(cluster, bandwidth, 0.01, 10000, "bytes/cycle", "of all else that it sends them",
         .need = NEEDS_CLUSTERS),

    INTEGER(call, printf, 0, 10000000, "cycles", "for which a warp waits at a printf", .need = NEEDS_CALLS),
    INTEGER(call, malloc, 0, 10000000, "cycles", "at a malloc or new", .need = NEEDS_CALLS),
    INTEGER(call, free, 0, 10000000, "cycles", "at a free or delete", .need = NEEDS_CALLS),
    INTEGER(call, heap, 4096, 2000000000, "bytes",
            "from which kernels allocate, unless a program sets its own", .need = NEEDS_CALLS),

    CHOICE(code, control_codes, CONTROL_CODES, "keep the listing's control codes, or assign all afresh"),
    TIMING("code", "pipe_crossing", pipe_crossing, 0,
           "added to a latency when the reader is in another pipe"),
    TIMING("code", "guard", guard, 1, "from setting a predicate to guarding or branching on it"),
    TIMING("code", "uniform_crossing", uniform_crossing, 1, "from a uniform result to a vector reader"),
    TIMING("code", "branch_stall", branch_stall, 1, "the stall count of a branch"),

#define CLASS(name, key, pipe, members) \
    TIMING("interval", #key, interval[CLASS_##name], 1, members, .need = NEEDS_OWN_CLASS),
#include "isa/classes.def"
#undef CLASS
#define CLASS(name, key, pipe, members) \
    TIMING("latency", #key, latency[CLASS_##name], 1, members, .need = NEEDS_OWN_CLASS),
#include "isa/classes.def"
#undef CLASS

    CHOICE(energy, basis, ENERGY_BASES, "where the costs come from; with 'none', a result has no energy"),
    REAL(energy, limit, 1, 1e5, "W", "beyond which a real board lowers its clock", .need = NEEDS_ENERGY),
#define POWER(name, key, part, meaning) COST(name, #key, "W", meaning),
#define EVENT(name, key, part, meaning) COST(name, #key, "pJ", meaning),
#include "sim/energy/costs.def"

    CHOICE(timing, mode, TIMINGS, "'sampled' estimates what repeats, and 'none' computes values alone"),
    REAL(timing, tolerance, 0, 0.5, "of their work",
         "by which launches or blocks may differ and still be alike", .need = NEEDS_SAMPLING),
    TEXT(timing, kernel, "only this kernel's launches are timed; * for all"),
    TEXT(timing, launches, "only those with these numbers, as in 10-19; * for all"),
    TEXT(timing, range, "only those in this NVTX range; * for all"),
    CHOICE(timing, profiler, NO_YES, "only those between cudaProfilerStart and cudaProfilerStop",
           .need = NEEDS_PROGRAM),

    CHOICE(engine, mode, MODES, "'plain' steps every cycle and skips nothing; the result is the same"),
    CHOICE(engine, build, BUILDS, "'portable' times the run without AVX2; the result is the same"),
    INTEGER(engine, window, 1, WINDOW_LIMIT, "cycles",
            "the most that one SM runs ahead; the result is the same"),
    CHOICE(engine, sm_order, ORDERS, "in which SMs take their windows; the result is the same"),
    INTEGER(engine, team_threshold, 1, 1 << 30, "requests",
            "or stored lines in a window, from which threads share them; the result is the same"),
    REAL(engine, cycle_limit, 1, 1e13, "cycles",
         "a launch that runs this long, beyond a mix's budget, is stopped"),
    {0},
};

const Setting *config_setting(const Config *config, const void *field) {
    const Setting *setting = config->settings.items;
    while (setting->field != field)
        setting++;
    return setting;
}
