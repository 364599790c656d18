#include "front/wsim.h"

#include "front/config/config.h"
#include "front/setup.h"
#include "front/trace/load.h"
#include "front/workload/needs.h"
#include "front/workload/workload.h"

#include <string.h>

typedef enum { STAGE_NEW, STAGE_FAILED, STAGE_LOADED, STAGE_RUN } Stage;

struct Wsim {
    Arena arena;
    Stage stage;
    Ini overrides;
    const char *policy;
    Config config;
    Workload workload;
    Result result;
    Error error;
};

static WsimStatus status_of(const Wsim *sim, bool done) {
    return done ? WSIM_OK : (WsimStatus)sim->error.status;
}

static bool in_order(Wsim *sim, bool is_in_order, const char *rule) {
    return is_in_order || BAD_INPUT(&sim->error, (Origin){0}, "%s", rule);
}

static const char *keep(Wsim *sim, const char *text) {
    return text ? arena_copy(&sim->arena, text, strlen(text)) : NULL;
}

Wsim *wsim_create(void) {
    Arena arena = {0};
    Wsim *sim = NEW(&arena, Wsim, 1);
    sim->arena = arena;
    sim->result = (Result){.config = &sim->config, .workload = &sim->workload, .seed = DEFAULT_SEED};
    return sim;
}

void wsim_destroy(Wsim *sim) {
    if (!sim)
        return;
    store_unmap(&sim->workload.store);
    trace_close(&sim->workload);
    Arena arena = sim->arena;
    arena_free(&arena);
}

WsimStatus wsim_set(Wsim *sim, const char *setting) {
    IniSection override;
    if (!in_order(sim, sim->stage == STAGE_NEW, "wsim_set comes before wsim_load") ||
        !ini_parse_override(&sim->arena, setting, &override, &sim->error))
        return status_of(sim, false);
    *APPEND(&sim->arena, sim->overrides) = override;
    return WSIM_OK;
}

void wsim_set_policy(Wsim *sim, const char *name) {
    sim->policy = keep(sim, name);
}

void wsim_set_seed(Wsim *sim, uint64_t seed) {
    sim->result.seed = seed;
}

void wsim_set_threads(Wsim *sim, int threads) {
    sim->result.threads = threads;
}

static bool load_config(Wsim *sim, const char *config) {
    if (!in_order(sim, sim->stage == STAGE_NEW, "a simulation is loaded once"))
        return false;
    sim->stage = STAGE_FAILED;
    return config_read(&sim->arena, keep(sim, config), sim->policy, &sim->overrides, &sim->config,
                       &sim->error);
}

static WsimStatus end_loading(Wsim *sim, bool loaded) {
    if (loaded) {
        sim->stage = STAGE_LOADED;
        sim->result.set_keys = set_keys_of(&sim->arena, &sim->config, &sim->workload);
    }
    return status_of(sim, loaded);
}

WsimStatus wsim_load(Wsim *sim, const char *config, const char *workload) {
    return end_loading(sim, load_config(sim, config) &&
                                workload_read(&sim->arena, keep(sim, workload), &sim->overrides, &sim->config,
                                              &sim->workload, &sim->result.warnings, &sim->error));
}

WsimStatus wsim_load_trace(Wsim *sim, const char *config, const char *list, const char *code) {
    EACH(override, sim->overrides)
        if (is_workload_section(override->kind))
            return status_of(
                sim, BAD_INPUT(&sim->error, override->origin, "a trace takes only the config's keys"));
    return end_loading(sim, load_config(sim, config) &&
                                trace_load(&sim->arena, keep(sim, list), keep(sim, code), &sim->config,
                                           &sim->workload, &sim->result.warnings, &sim->error));
}

WsimStatus wsim_run(Wsim *sim) {
    if (!in_order(sim, sim->stage == STAGE_LOADED, "a simulation is run once, after wsim_load"))
        return status_of(sim, false);
    sim->stage = STAGE_RUN;
    sim->config.seed = sim->result.seed;
    return status_of(sim, simulate(&sim->arena, &sim->result, &sim->error));
}

void wsim_interrupt(Wsim *sim) {
    sim->result.is_interrupted = true;
}

const char *wsim_error(const Wsim *sim) {
    return sim->error.text;
}

const char *wsim_warning(const Wsim *sim, int index) {
    const Result *result = &sim->result;
    if (index < result->warnings.count)
        return index >= 0 ? result->warnings.items[index] : NULL;
    index -= result->warnings.count;
    EACH(key, result->set_keys)
        if (key->warning && !index--)
            return key->warning;
    return NULL;
}

void wsim_observe(Wsim *sim, const Observation *observation) {
    sim->result.observation = *observation;
}

const Result *wsim_result(const Wsim *sim) {
    return &sim->result;
}

int64_t wsim_cycles(const Wsim *sim) {
    return sim->result.total.cycles;
}

uint64_t wsim_warp_instructions(const Wsim *sim) {
    return tally_executed(&sim->result.total.tally);
}

const uint32_t *wsim_progress(const Wsim *sim, size_t *count) {
    *count = sim->result.progress_count;
    return sim->result.progress;
}

static const Buffer *find_buffer(Wsim *sim, const char *name) {
    if (!in_order(sim, sim->stage >= STAGE_LOADED, "buffers are there after wsim_load"))
        return NULL;
    return store_spelt(&sim->workload.store, name, (Origin){sim->workload.file, 0}, &sim->error);
}

WsimStatus wsim_buffer_size(Wsim *sim, const char *name, uint64_t *bytes) {
    const Buffer *buffer = find_buffer(sim, name);
    *bytes = buffer ? buffer->bytes : 0;
    return status_of(sim, buffer);
}

WsimStatus wsim_buffer_read(Wsim *sim, const char *name, uint64_t offset, size_t size, void *bytes) {
    const Buffer *buffer = find_buffer(sim, name);
    if (!buffer || !in_order(sim, offset <= buffer->bytes && size <= buffer->bytes - offset,
                             "this reads past the buffer's end"))
        return status_of(sim, false);
    store_read(&sim->workload.store, buffer, offset, size, bytes);
    return WSIM_OK;
}
