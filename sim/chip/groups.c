// The SMs of a cluster hear from each other sooner than a window ends. So one thread takes all the SMs among
// which a cluster can lie, and runs them in turn through shorter windows.
#include "sim/chip/gpu.h"

static Cycle next_cycle_of(const Gpu *gpu, const IntegerList *group) {
    Cycle next = NEVER;
    EACH(number, *group) {
        const Sm *sm = gpu->sms[*number];
        if (sm && sm->failed)
            return NEVER;
        next = MIN(next, sm ? sm->next_cycle : NEVER);
    }
    return next;
}

static void run_group(void *context, int index, int member) {
    const Gpu *gpu = context;
    const IntegerList *group = &gpu->runlist.groups.items[index];
    bool is_ascending = gpu->config->engine.sm_order == ORDER_ASCENDING;
    for (Cycle now; (now = next_cycle_of(gpu, group)) < gpu->window_end;) {
        Cycle end = MIN(now + longest_cluster_window(gpu->config), gpu->window_end);
        for (int turn = 0; turn < group->count; turn++) {
            Sm *sm = gpu->sms[group->items[is_ascending ? turn : group->count - 1 - turn]];
            if (sm && sm->next_cycle < end)
                sm_run(sm, &gpu->benches[member], false, end);
        }
    }
}

void groups_run(Gpu *gpu) {
    team_run(gpu->team, gpu->runlist.groups.count, run_group, gpu);
}
