// What limits a run: a unit that is nearly always busy, or else the latency that its warps fail to hide.
#include "report/metrics.h"
#include "report/report.h"

// From this share of its peak on, a unit is taken to be the limit.
#define SATURATED 0.7

typedef struct {
    const char *name;
    double use;
} Unit;

static void offer(Unit *busiest, const char *name, double use) {
    if (use > busiest->use)
        *busiest = (Unit){name, use};
}

static void offer_pipes(const Result *result, uint64_t scheduler_cycles, Unit *busiest) {
    static const char *const NAMES[PIPE_COUNT] = {[PIPE_ALU] = "the integer and logic pipe",
                                                  [PIPE_FMA] = "the FP32 pipes",
                                                  [PIPE_FMA_HEAVY] = "the integer multiply pipe",
                                                  [PIPE_FP64] = "the FP64 pipe",
                                                  [PIPE_TENSOR] = "the tensor cores",
                                                  [PIPE_XU] = "the special-function unit"};
    uint64_t busy[PIPE_COUNT] = {0};
    EACH_KERNEL(launch, result->workload)
        EACH(code, launch->codes)
            for (int i = 0; i < (*code)->program.code.count; i++)
                busy[(*code)->ops[i].pipe] += tally_executed(&(*code)->totals[i]) * (*code)->ops[i].interval;
    busy[PIPE_TENSOR] = MAX(busy[PIPE_TENSOR], result->total.counters[COUNT_TENSOR_CYCLES]);
    busy[PIPE_FMA] = (busy[PIPE_FMA] + busy[PIPE_FMA_HEAVY]) / (result->config->sm.fma_lite ? 2 : 1);
    for (Pipe pipe = 0; pipe < PIPE_COUNT; pipe++)
        if (NAMES[pipe])
            offer(busiest, NAMES[pipe], ratio(busy[pipe], scheduler_cycles));
}

static Unit busiest_unit(const Result *result, Cycle running) {
    const Config *config = result->config;
    const uint64_t *counters = result->total.counters;
    uint64_t active = counters[COUNT_SM_ACTIVE_CYCLES];
    Unit busiest = {"the issue slots", issue_use(config, &result->total)};
    offer_pipes(result, active * (uint64_t)config->sm.subcores, &busiest);
    offer(&busiest,
          result->total.tally.bank_conflicts * 2 > counters[COUNT_LSU_WAVEFRONTS]
              ? "the load/store unit, through bank conflicts"
              : "the load/store unit",
          ratio(counters[COUNT_LSU_WAVEFRONTS], active));
    double sectors_to_share = SECTOR_BYTES / (double)running;
    offer(&busiest, "L2 bandwidth",
          (double)counters[COUNT_L2_SECTORS] * sectors_to_share /
              (config->memory.l2.slices * config->memory.l2.slice_bandwidth));
    offer(&busiest, "DRAM bandwidth",
          (double)(counters[COUNT_DRAM_SECTORS_READ] + counters[COUNT_DRAM_SECTORS_WRITTEN]) *
              sectors_to_share / config->memory.dram.bandwidth);
    if (result->host && result->host->paging.remote_requests)
        offer(&busiest, "the link to the host",
              MAX(result->host->link_use[TO_DEVICE], result->host->link_use[TO_HOST]));
    return busiest;
}

void report_limit(const Result *result, FILE *out) {
    const Figures *total = &result->total;
    if (2 * total->driver_cycles > total->cycles) {
        fprintf(out,
                "The run is limited by page faults: the driver works on them for %.0f%% of its cycles.\n",
                100 * ratio((uint64_t)total->driver_cycles, (uint64_t)total->cycles));
        return;
    }
    Cycle overhead = (Cycle)result->launches.count * result->config->launch.overhead;
    if (2 * overhead > total->cycles) {
        fprintf(out, "The run is limited by launch overhead, which takes %.0f%% of its cycles.\n",
                100 * ratio((uint64_t)overhead, (uint64_t)total->cycles));
        return;
    }
    Unit busiest = busiest_unit(result, total->cycles - overhead);
    if (busiest.use >= SATURATED) {
        fprintf(out, "The run is limited by %s, at %.0f%% of peak.\n", busiest.name, 100 * busiest.use);
        return;
    }
    Stall worst = STALL_WAIT;
    for (Stall stall = STALL_WAIT; stall < STALL_COUNT; stall++)
        worst = total->tally.stalls[stall] > total->tally.stalls[worst] ? stall : worst;
    fprintf(out,
            "The run is limited by latency: warps spend %.0f%% of their cycles %s,\n"
            "and too few others are ready; the busiest unit (%s) is at %.0f%% of peak.\n",
            100 * ratio(total->tally.stalls[worst], tally_warp_cycles(&total->tally)),
            STALL_NAMES[worst].meaning, busiest.name, 100 * busiest.use);
}
