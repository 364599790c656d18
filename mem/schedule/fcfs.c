#include "mem/schedule/dram_scheduler.h"

static int pick(const DramView *view) {
    (void)view;
    return 0;
}

const DramScheduler DRAM_SCHEDULER_fcfs = {
    .name = "fcfs", .summary = "first come, first served", .pick = pick};
