// Gathering what the SMs and L2 have counted.
#include "sim/chip/gpu.h"

static uint64_t take(uint64_t *counter) {
    uint64_t value = *counter;
    *counter = 0;
    return value;
}

void gpu_take_counts(Gpu *gpu, Figures *figures, SmFigures *sms) {
    uint64_t longest = 0;
    EACH(woken, gpu->woken) {
        Sm *sm = *woken;
        SmFigures unused = {0}, *own = sms ? &sms[sm->number] : &unused;
        own->active_cycles += sm->counters[COUNT_SM_ACTIVE_CYCLES];
        longest = MAX(longest, sm->counters[COUNT_SM_ACTIVE_CYCLES]);
        uint64_t busiest = 0;
        for (int subcore = 0; subcore < sm->subcore_count; subcore++) {
            busiest = MAX(busiest, sm->subcores[subcore].issued);
            own->issued[subcore] += take(&sm->subcores[subcore].issued);
            figures->counters[COUNT_TENSOR_CYCLES] += take(&sm->subcores[subcore].tensor_cycles);
        }
        figures->counters[COUNT_BUSIEST_ISSUES] += busiest;
        for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
            figures->counters[counter] += take(&sm->counters[counter]);
    }
    figures->counters[COUNT_LONGEST_ACTIVE_CYCLES] += longest;
    figures->counters[COUNT_LOST_CYCLES] = (uint64_t)gpu->lost_cycles;
    gpu->lost_cycles = 0;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        figures->counters[counter] += take(&gpu->operand_counts[counter]);
    L2Counts l2 = l2_take_counts(&gpu->crossbar.l2);
    figures->counters[COUNT_CROSSBAR_REQUESTS] = l2.crossbar_requests;
    figures->counters[COUNT_CROSSBAR_SECTORS] = l2.crossbar_sectors;
    figures->counters[COUNT_L2_SECTORS] = l2.sectors;
    figures->counters[COUNT_L2_SECTOR_HITS] = l2.sector_hits;
    figures->counters[COUNT_L2_ATOMICS] = l2.atomics;
    figures->counters[COUNT_L2_REPEATED_ATOMICS] = l2.repeated_atomics;
    figures->counters[COUNT_DRAM_SECTORS_READ] = l2.dram_read;
    figures->counters[COUNT_DRAM_SECTORS_WRITTEN] = l2.dram_written;
    figures->counters[COUNT_DRAM_ROWS_OPENED] = l2.dram_rows;
}
