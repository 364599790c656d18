// Handing the driver what the SMs have for it.
#include "sim/chip/gpu.h"

// All the calls of one commit are served, so that each thread that has failed an assertion there says so.
bool gpu_serve_calls(Gpu *gpu, Error *error) {
    Cycle period = gpu->config->memory.l2.visibility_period;
    bool has_calls = false, served = true;
    EACH(sm, gpu->woken) {
        has_calls |= (*sm)->calls.count > 0;
        EACH(call, (*sm)->calls)
            calendar_add(&gpu->calendar, gpu->commit_at - period, &call->stamp);
        (*sm)->calls.count = 0;
    }
    for (Stamp *stamp = has_calls ? calendar_take(&gpu->calendar) : NULL; stamp; stamp = stamp->next) {
        const Call *call = (const Call *)stamp;
        const char *cause = gpu->setup.calls.serve(gpu->setup.calls.context, call);
        if (cause && served) {
            warp_blame(call->warp, call->op, cause, error);
            gpu->failure = call->function == CALL_ASSERT ? FAILURE_ASSERTION : FAILURE_ADDRESS;
            served = false;
        }
    }
    return served;
}

bool gpu_take_stray(Gpu *gpu, Stray *stray) {
    *stray = (Stray){.cycle = NEVER};
    EACH(sm, gpu->woken)
        EACH(own, (*sm)->strays)
            *stray = own->cycle < stray->cycle ? *own : *stray;
    EACH(sm, gpu->woken)
        for (int i = 0; stray->in && i < (*sm)->strays.count; i++)
            if ((*sm)->strays.items[i].in == stray->in)
                (*sm)->strays.items[i] = (*sm)->strays.items[--(*sm)->strays.count];
    return stray->in;
}
