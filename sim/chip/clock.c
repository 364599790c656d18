// The clock that tensor work lowers. All SMs keep one count of cycles, which are slow while those of any GPC
// are. L2 and DRAM keep their own pace meanwhile, and the time that is lost passes once the GPU is idle.
#include "sim/chip/gpu.h"

void clock_create(Gpu *gpu) {
    const Config *config = gpu->config;
    gpu->crossbar.l2.lag.gain = llround((config->gpu.tensor_slowdown - 1) * (1 << LAG_BITS));
    gpu->gpc_lags = NEW(gpu->arena, Lag, config->gpu.gpcs);
    for (int gpc = 0; gpc < config->gpu.gpcs; gpc++)
        gpu->gpc_lags[gpc] = gpu->crossbar.l2.lag;
}

// It changes only at a commit, which lies where it does whatever the windows are.
void clock_follow_work(Gpu *gpu) {
    EACH(woken, gpu->woken) {
        Sm *sm = *woken;
        for (int subcore = 0; sm->has_tensor_code && subcore < sm->subcore_count; subcore++) {
            Cycle *used_at = &sm->subcores[subcore].tensor_used_at,
                  until = *used_at + gpu->config->gpu.tensor_hold;
            if (!*used_at)
                continue;
            lag_extend(&gpu->crossbar.l2.lag, gpu->commit_at, until);
            lag_extend(&gpu->gpc_lags[gpu->crossbar.sm_gpcs[sm->number]], gpu->commit_at, until);
            *used_at = 0;
        }
    }
}

static Cycle take_lag(Lag *lag, Cycle now) {
    Cycle lost = lag_at(lag, now);
    lag->slow = lag->until = 0;
    return lost;
}

void clock_catch_up(Gpu *gpu) {
    clock_follow_work(gpu);
    Cycle least = NEVER;
    for (int gpc = 0; gpc < gpu->config->gpu.gpcs; gpc++) {
        Cycle lost = take_lag(&gpu->gpc_lags[gpc], gpu->now);
        least = MIN(least, lost);
    }
    gpu->lost_cycles += least;
    gpu->now += take_lag(&gpu->crossbar.l2.lag, gpu->now);
}
