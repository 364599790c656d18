#include "sim/device.h"

#include "isa/opcode.h"
#include "sim/energy/energy.h"
#include "sim/findings/findings.h"
#include "sim/sample/sampler.h"

struct Device {
    Gpu *gpu;
    GpuRun *engine;
    Survey warming; // of the untimed jobs that are to warm L2
    Sampler *sampler;
    StreamJob *sampled; // that it has yet to run, or NULL
    Outcome owed;       // the counts of its launches, until they are taken; without tallies
};

static GpuRun *engine_for(const Config *config) {
#ifdef WSIM_AVX2
    if (config->engine.build == ENGINE_NATIVE && cpu_has_avx2())
        return gpu_run_avx2;
#endif
    (void)config;
    return gpu_run;
}

static int threads_for(const DeviceSetup *setup) {
    return setup->config->has_plugin_globals ? 1 : MIN(MAX(setup->threads, 1), setup->config->gpu.sms);
}

Device *device_create(Arena *arena, const DeviceSetup *setup) {
    Device *device = NEW(arena, Device, 1);
    Gpu *gpu = gpu_create(arena, setup, threads_for(setup));
    int sms = setup->config->gpu.sms;
    *device = (Device){.gpu = gpu,
                       .engine = engine_for(setup->config),
                       .warming.trail = &gpu->unwarmed,
                       .sampler = sampler_create(arena, device, gpu),
                       .owed = {.sm_count = sms, .sms = NEW(arena, SmFigures, sms)}};
    return device;
}

void device_destroy(Device *device) {
    sampler_destroy(device->sampler);
    gpu_destroy(device->gpu);
}

DeviceSetup *device_setup(Device *device) {
    return &device->gpu->setup;
}

int device_add_stream(Device *device, int context) {
    return runlist_add_stream(&device->gpu->runlist, context);
}

void device_add_code(Device *device, Code *code) {
    observer_add_code(device->gpu->observer, code);
    benches_add_code(device->gpu, code);
}

bool device_times(const Device *device, const StreamJob *job) {
    const Gpu *gpu = device->gpu;
    // Only a timed launch moves pages.
    return gpu->config->timing.mode != TIMING_NONE && (!job->is_outside_region || gpu->uvm);
}

void device_submit(Device *device, StreamJob *job) {
    Gpu *gpu = device->gpu;
    bool may_save_time = gpu->config->timing.mode == TIMING_SAMPLED || gpu->setup.hooks.recall;
    assert(!device->sampled);
    if (gpu->observer->asked.explains && job->is_alone && job->is_measured)
        explain_launch(gpu, job->launch);
    if (!device_times(device, job))
        gpu_submit_untimed(gpu, job, job->warms_l2 ? &device->warming : NULL);
    else if (may_save_time && job->is_alone && job->is_measured)
        device->sampled = job;
    else
        gpu_submit(gpu, job);
}

static bool run_sampled(Device *device, Error *error) {
    Gpu *gpu = device->gpu;
    StreamJob *job = device->sampled;
    device->sampled = NULL;
    Arena arena = {0};
    Outcome outcome = outcome_create(&arena, gpu->config, job->launch);
    job->submitted = job->began = gpu->now;
    bool has_run = sampler_run(device->sampler, job, &outcome, error);
    job->ended = MAX(gpu->now, 1);
    job->estimate = outcome.estimate;
    Code *code = job->launch->code_of_warp[0];
    for (int at = 0; at < outcome.instruction_count; at++) {
        if (!tally_warp_cycles(&outcome.tallies[at]))
            continue;
        count_operands(outcome.counters, &code->ops[at], &outcome.tallies[at]);
        tally_add(&code->totals[at], &outcome.tallies[at]);
        tally_add(&job->tally, &outcome.tallies[at]);
    }
    outcome_add(&device->owed, &outcome, WHOLE_OUTCOME);
    arena_free(&arena);
    return has_run;
}

// Stopping only at commits keeps results apart from the length of the windows.
bool device_run(Device *device, Cycle until, Error *error) {
    assert(!device_is_idle(device));
    if (device->sampled)
        return run_sampled(device, error);
    Cycle period = device->gpu->config->memory.l2.visibility_period;
    return device->engine(device->gpu, until == NEVER ? NEVER : round_up(until, period), error);
}

void device_wait(Device *device, Cycle until) {
    assert(device_is_idle(device));
    device->gpu->now = MAX(device->gpu->now, until);
}

Cycle device_now(const Device *device) {
    return device->gpu->now;
}

bool device_is_idle(const Device *device) {
    return !device->sampled && gpu_is_idle(device->gpu);
}

Failure device_failure(const Device *device) {
    return device->gpu->failure;
}

bool device_was_cut_short(const Device *device) {
    return device->gpu->was_cut_short;
}

void device_take_counts(Device *device, Figures *figures, SmFigures *sms) {
    Outcome *owed = &device->owed;
    gpu_take_counts(device->gpu, figures, sms);
    if (!owed->time)
        return;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        figures->counters[counter] += owed->counters[counter];
    for (int sm = 0; sms && sm < owed->sm_count; sm++)
        sm_figures_add(&sms[sm], &owed->sms[sm]);
    *owed = (Outcome){.sm_count = owed->sm_count,
                      .sms = memset(owed->sms, 0, (size_t)owed->sm_count * sizeof *sms)};
}

bool device_take_stray(Device *device, Stray *stray) {
    return gpu_take_stray(device->gpu, stray);
}

void device_empty_l2(Device *device) {
    assert(device_is_idle(device));
    device->gpu->unwarmed.count = 0;
    sampler_note_empty_l2(device->sampler);
    if (device->gpu->config->timing.mode != TIMING_NONE)
        l2_empty(&device->gpu->crossbar.l2);
}

void device_flood_l2(Device *device) {
    device_empty_l2(device);
    if (device->gpu->config->timing.mode != TIMING_NONE)
        warming_flood(device->gpu);
}

void device_copy_l2(Device *device, const L2 *other) {
    l2_copy_lines(&device->gpu->crossbar.l2, other);
}

void device_set_aside_in_l2(Device *device, uint64_t bytes) {
    l2_set_aside(&device->gpu->crossbar.l2, bytes);
}

uint64_t device_set_aside(const Device *device) {
    const L2 *l2 = &device->gpu->crossbar.l2;
    return (uint64_t)(l2->params->l2.size / l2->params->l2.ways) * (uint64_t)l2->slices->tags.last_ways;
}

void device_forget_priorities(Device *device) {
    l2_forget_priorities(&device->gpu->crossbar.l2);
}

void device_hold_in_l2(Device *device, uint64_t address, uint64_t bytes) {
    Gpu *gpu = device->gpu;
    if (!gpu->config->memory.l2.size || gpu->config->timing.mode == TIMING_NONE)
        return;
    // It must not pass the touches that L2 has yet to hear of.
    for (Line line = line_of(address); line <= line_of(address + bytes - 1); line++)
        if (gpu->unwarmed.count)
            trail_add(&gpu->unwarmed, &(Touch){.line = line, .kind = TOUCH_BY_COPY}, 1);
        else
            l2_hold(&gpu->crossbar.l2, line);
}

Host *device_host(Device *device) {
    return &device->gpu->host;
}

void device_start_paging(Device *device, int64_t room) {
    Gpu *gpu = device->gpu;
    const Config *config = gpu->config;
    assert(!gpu->uvm);
    UvmChip chip = {config->gpu.sms, config->gpu.clock, longest_window(config), gpu->setup.seed};
    gpu->uvm = gpu->host.uvm =
        uvm_create(gpu->arena, &config->host, chip, gpu->store->span, &gpu->host.link, room);
    EACH(sm, gpu->woken)
        faults_create(*sm, gpu->uvm);
}
