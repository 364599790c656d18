#include "sim/device.h"

#include "isa/opcode.h"
#include "sim/chip/gpu.h"

struct Device {
    Gpu *gpu;
    GpuRun *engine;
};

static GpuRun *engine_for(const Config *config) {
#ifdef WSIM_AVX2
    if (config->engine.build == ENGINE_NATIVE && cpu_has_avx2())
        return gpu_run_avx2;
#endif
    (void)config;
    return gpu_run;
}

// Causes are gathered in one place, and a policy from a shared object may keep state of its own.
static int threads_for(const DeviceSetup *setup) {
    bool needs_one = setup->observer->asked.causes || setup->config->has_plugins;
    return needs_one ? 1 : MIN(MAX(setup->threads, 1), setup->config->gpu.sms);
}

Device *device_create(Arena *arena, const DeviceSetup *setup) {
    Device *device = NEW(arena, Device, 1);
    *device = (Device){gpu_create(arena, setup, threads_for(setup)), engine_for(setup->config)};
    return device;
}

void device_destroy(Device *device) {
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

// A mix's warps run for their budget, wave after wave.
static Cycle budget_of(const Config *config, const Launch *launch) {
    return launch->budget *
           divide_up((int64_t)launch_blocks(launch), config->gpu.sms * launch->occupancy.blocks);
}

void device_submit(Device *device, StreamJob *job) {
    Gpu *gpu = device->gpu;
    if (device_is_idle(device)) {
        gpu->spell = (BusySpell){.start = gpu->now,
                                 .budget = budget_of(gpu->config, job->launch),
                                 .waited_before = host_waited(&gpu->host)};
        runlist_wake(&gpu->runlist, gpu->setup.schedule);
    }
    gpu->spell.jobs++;
    runlist_submit(&gpu->runlist, job, gpu->now);
}

// Stopping only at commits keeps results apart from the length of the windows.
bool device_run(Device *device, Cycle until, Error *error) {
    assert(!device_is_idle(device));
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
    return !device->gpu->runlist.jobs_left;
}

Failure device_failure(const Device *device) {
    return device->gpu->failure;
}

bool device_was_cut_short(const Device *device) {
    return device->gpu->was_cut_short;
}

void device_take_counts(Device *device, Figures *figures, SmFigures *sms) {
    gpu_take_counts(device->gpu, figures, sms);
}

bool device_take_stray(Device *device, Stray *stray) {
    return gpu_take_stray(device->gpu, stray);
}

void device_empty_l2(Device *device) {
    assert(device_is_idle(device));
    l2_empty(&device->gpu->crossbar.l2);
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
    L2 *l2 = &device->gpu->crossbar.l2;
    for (Line line = line_of(address); l2->params->l2.size && line <= line_of(address + bytes - 1); line++)
        l2_hold(l2, line);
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
