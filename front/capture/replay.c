// Replaying a capture. Each launch starts from the GPU's own memory, so one that fails, or whose outputs
// differ, leaves no mark on the next.
#include "base/system/parallel.h"
#include "front/capture/capture.h"
#include "front/resume.h"
#include "isa/opcode.h"

#include <inttypes.h>

// A __constant__ variable, which the driver keeps in its bank, and so not where the GPU had it.
typedef struct {
    uint64_t captured_address, address, bytes;
} Constant;

typedef struct {
    LoadedModule *module; // NULL until its first launch
    Kernel *kernel;
    KernelSettings settings;
    LIST(Constant) constants;
} OpenKernel;

// Launches that one driver replays in order: all, or with emptied caches those of one kernel.
typedef struct {
    Arena *arena;
    Result *result;
    LIST(ReplayedLaunch *) launches;
    int threads;
    Observation observation;
    Observer *observer;
    Driver *driver;
    Context *context;
    OpenKernel *kernels; // for each of the capture's
    int *launches_left;  // likewise
    Buffers lent;
    OutputCheck check; // of the last launch that has run
    ReplayedLaunch *in_hand;
    bool has_memory; // of that
    DriverFigures figures;
    TextList warnings;
    bool has_stopped; // at something other than a launch's failure, of which `error` tells
    Error error;
} Stint;

typedef LIST(Stint) Stints;

static void keep_figures(void *client, int64_t number, const Figures *figures) {
    (void)number;
    ((Stint *)client)->in_hand->figures = *figures;
}

static void tell(void *client, const char *message) {
    Stint *stint = client;
    const CapturedLaunch *launch = stint->in_hand->launch;
    *APPEND(stint->arena, stint->warnings) = arena_printf(
        stint->arena, "%s: launch %d: %s", stint->result->workload->capture->folder, launch->number, message);
}

static void start_context(Stint *stint) {
    stint->context = context_create(stint->driver, NULL, NULL);
    stint->kernels = NEW(stint->arena, OpenKernel, stint->result->workload->capture->kernels.count);
}

static void find_constants(Arena *arena, const CapturedKernel *captured, OpenKernel *open) {
    EACH(variable, captured->variables) {
        Constant own = {.captured_address = variable->address};
        if (module_find_variable(open->module, variable->name, &own.address, &own.bytes) == DRIVER_OK &&
            own.address != own.captured_address)
            *APPEND(arena, open->constants) = own;
    }
}

static bool open_kernel(Stint *stint, const CapturedKernel *captured, OpenKernel *open) {
    const Capture *capture = stint->result->workload->capture;
    if (open->module)
        return true;
    if (!capture_open_kernel(stint->arena, capture, captured, stint->context, &open->module, &stint->error))
        return false;
    if (module_find_kernel(open->module, captured->name, &open->kernel) != DRIVER_OK)
        return BAD_INPUT(&stint->error, (Origin){capture->folder, 0},
                         "this capture is damaged: " CAPTURE_CUBIN " does not hold '%.300s'",
                         captured->number, captured->name);
    open->settings = kernel_facts(open->kernel).settings;
    find_constants(stint->arena, captured, open);
    return true;
}

static void copy_constants(const OpenKernel *open, const Store *store) {
    EACH(own, open->constants)
        if (store_holds(store, own->captured_address, own->captured_address + own->bytes - 1))
            memcpy(store->bytes + offset_of(own->address), store->bytes + offset_of(own->captured_address),
                   own->bytes);
}

static bool bring_memory(void *context, Error *error) {
    Stint *stint = context;
    const CapturedLaunch *launch = stint->in_hand->launch;
    stint->has_stopped = !capture_restore(stint->result->workload->capture, launch,
                                          driver_store(stint->driver), &stint->check.intact, &stint->error);
    if (stint->has_stopped) {
        *error = stint->error;
        return false;
    }
    copy_constants(&stint->kernels[launch->kernel->number], driver_store(stint->driver));
    return stint->has_memory = true;
}

static int launches_left(void *context) {
    const Stint *stint = context;
    return stint->launches_left[stint->in_hand->launch->kernel->number];
}

static Recall recall_launch(void *context, const Launch *launch, Outcome *outcome) {
    const Stint *stint = context;
    Recall recall = resume_recall(stint->result->resume, stint->in_hand->launch->number, launch, outcome);
    return recall == RECALL_LATE && stint->result->workload->isolates_launches ? RECALL_EARLY : recall;
}

static void keep_launch(void *context, const Launch *launch, const Outcome *outcome) {
    const Stint *stint = context;
    resume_keep(stint->result->resume, stint->in_hand->launch->number, launch, outcome);
}

// Then the sampler asks for a launch's memory, if it needs that.
static bool may_skip(const Result *result) {
    return result->config->timing.mode == TIMING_SAMPLED || result->resume;
}

static DriverStatus run_launch(const Stint *stint, const CapturedLaunch *launch, const OpenKernel *open) {
    KernelSettings settings = open->settings;
    settings.dynamic_shared_limit =
        MAX(settings.dynamic_shared_limit, (int)MIN(launch->shape.shared_bytes, INT32_MAX));
    settings.carve_out_percent = launch->carve_out_percent;
    settings.allows_large_clusters = true;
    kernel_configure(open->kernel, &settings);
    context_set_limit(stint->context, DEVICE_LIMIT_STACK, launch->stack_bytes);
    DriverStatus status = queue_launch(queue_default(stint->context), open->kernel, &launch->shape,
                                       launch->parameters.items, launch->parameters.count);
    status = status == DRIVER_OK ? context_finish(stint->context) : status;
    context_calls(stint->context)->output.length = 0; // the program has printed that already
    return status;
}

static bool may_round_otherwise(const Code *code) {
    EACH(in, code->program.code)
        if (leaves_last_bits_open(in))
            return true;
    return false;
}

static bool check_outputs(Stint *stint, ReplayedLaunch *replayed) {
    if (!capture_check(stint->arena, stint->result->workload->capture, replayed->launch,
                       driver_store(stint->driver), &stint->check, &stint->error))
        return false;
    replayed->verdict = stint->check.verdict;
    if (replayed->verdict == OUTPUTS_CLOSE && !may_round_otherwise(replayed->figures.launch->code_of_warp[0]))
        replayed->verdict = OUTPUTS_DIFFERENT;
    if (replayed->verdict == OUTPUTS_DIFFERENT)
        tell(stint, arena_printf(stint->arena,
                                 "warning: its outputs differ from the GPU's, as at address 0x%" PRIx64,
                                 stint->check.address));
    return true;
}

static bool replay_launch(Stint *stint, ReplayedLaunch *replayed) {
    const CapturedLaunch *launch = replayed->launch;
    OpenKernel *open = &stint->kernels[launch->kernel->number];
    stint->in_hand = replayed;
    stint->has_memory = false;
    stint->launches_left[launch->kernel->number]--;
    if (!open_kernel(stint, launch->kernel, open) ||
        !capture_lend(stint->arena, launch, driver_store(stint->driver), &stint->lent, &stint->error) ||
        (!may_skip(stint->result) && !bring_memory(stint, &(Error){0})))
        return false;
    int told = stint->warnings.count;
    DriverStatus status = run_launch(stint, launch, open);
    if (stint->has_stopped)
        return false;
    if (status == DRIVER_OK) {
        replayed->verdict = OUTPUTS_SKIPPED;
        return !stint->has_memory || check_outputs(stint, replayed);
    }
    if (told == stint->warnings.count)
        tell(stint, arena_printf(stint->arena, "the config's GPU refuses it, with CUDA's error %d", status));
    context_destroy(stint->context);
    start_context(stint);
    return true;
}

static void run_stint(void *context, int index) {
    Stint *stint = &((Stints *)context)->items[index];
    Result *result = stint->result;
    GpuBytes addresses = capture_free_addresses(result->workload->capture);
    stint->observer = observer_create(stint->arena, &stint->observation, stint->launches.count);
    DriverSetup setup = {
        .config = result->config,
        .observer = stint->observer,
        .seed = result->seed,
        .threads = stint->threads,
        .is_interrupted = &result->is_interrupted,
        .isolates_launches = result->workload->isolates_launches,
        .region = WHOLE_RUN,
        .hooks = {bring_memory, launches_left, result->resume ? recall_launch : NULL, keep_launch, stint},
        .own_address = addresses.address,
        .own_bytes = addresses.bytes,
        .client = stint,
        .launch_ended = keep_figures,
        .tell = tell};
    stint->has_stopped = !driver_create(stint->arena, &setup, &stint->driver, &stint->error);
    if (stint->has_stopped)
        return;
    start_context(stint);
    stint->launches_left = NEW(stint->arena, int, result->workload->capture->kernels.count);
    EACH(replayed, stint->launches)
        stint->launches_left[(*replayed)->launch->kernel->number]++;
    for (int i = 0; i < stint->launches.count && !stint->has_stopped && !result->is_interrupted; i++)
        stint->has_stopped = !replay_launch(stint, stint->launches.items[i]);
    stint->figures = *driver_figures(stint->driver);
    context_destroy(stint->context);
    driver_destroy(stint->driver);
}

// With emptied caches, each kernel has a stint. That does not depend on the number of threads, and so neither
// does the result.
static Stints divide_launches(Arena *arena, Result *result) {
    Capture *capture = result->workload->capture;
    Stints stints = {NEW(arena, Stint, capture->kernels.count), 0, capture->kernels.count};
    Stint **of_kernel = NEW(arena, Stint *, capture->kernels.count);
    EACH(replayed, capture->chosen) {
        Stint **stint =
            &of_kernel[result->workload->isolates_launches ? replayed->launch->kernel->number : 0];
        if (!*stint)
            *stint = &stints.items[stints.count++];
        *APPEND(arena, (*stint)->launches) = replayed;
    }
    capture->arenas.items = NEW(arena, Arena, capture->arenas.count = stints.count);
    for (int i = 0; i < stints.count; i++) {
        Stint *stint = &stints.items[i];
        stint->arena = &capture->arenas.items[i];
        stint->result = result;
        stint->threads = MAX(result->threads / stints.count, 1);
        // There is one timeline, and one meter.
        stint->observation =
            i ? (Observation){.causes = result->observation.causes, .explains = result->observation.explains}
              : result->observation;
    }
    return stints;
}

static void add_stint(Arena *arena, Result *result, const Stint *stint) {
    const DriverFigures *figures = &stint->figures;
    result->total.cycles += figures->total.cycles;
    tally_add(&result->total.tally, &figures->total.tally);
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        result->total.counters[counter] += figures->total.counters[counter];
    for (int sm = 0; sm < result->config->gpu.sms; sm++)
        sm_figures_add(&result->sms[sm], &figures->sms[sm]);
    estimate_add(&result->total.estimate, figures->total.estimate);
    EACH(launch, figures->kernels)
        *APPEND(arena, result->workload->launches) = *launch;
    EACH(warning, stint->warnings)
        *APPEND(arena, result->warnings) = *warning;
}

static bool gather(Arena *arena, Result *result, Error *error) {
    Capture *capture = result->workload->capture;
    int failed = 0;
    EACH(replayed, capture->chosen) {
        failed += replayed->verdict == OUTPUTS_ABSENT;
        if (!replayed->figures.launch)
            continue;
        *APPEND(arena, result->launches) = replayed->figures;
        *APPEND(arena, capture->ended) = replayed;
    }
    result->total.launch = result->launches.count == 1 ? result->launches.items->launch : NULL;
    result->is_partial = failed && result->launches.count;
    Origin origin = {capture->folder, 0};
    if (failed && result->is_interrupted)
        return RUN_FAILED(error, origin, "interrupted, with %d launches left", failed);
    return !failed ||
           RUN_FAILED(error, origin, "%d of %d launches have failed", failed, capture->chosen.count);
}

bool capture_replay(Arena *arena, Result *result, Error *error) {
    Stints stints = divide_launches(arena, result);
    parallel_for(stints.count, MAX(result->threads, 1), run_stint, &stints);
    result->sms = NEW(arena, SmFigures, result->config->gpu.sms);
    EACH(stint, stints) {
        if (stint->figures.sms)
            add_stint(arena, result, stint);
        if (stint->has_stopped) {
            *error = stint->error;
            return false;
        }
    }
    observer_finish(stints.items[0].observer, &result->timeline);
    return gather(arena, result, error);
}
