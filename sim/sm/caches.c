#include "sim/sm/caches.h"

#include <string.h>

static LineCache make_cache(Arena *arena, int bytes, int line_bytes) {
    int count = MAX(bytes / line_bytes, 1);
    return (LineCache){NEW(arena, CachedLine, count), divisor_of(count)};
}

void caches_create(Caches *caches, Arena *arena, const Config *config) {
    *caches = (Caches){.code = make_cache(arena, config->fetch.size, CODE_LINE_BYTES),
                       .operands = make_cache(arena, config->constants.size, CONSTANT_LINE_BYTES),
                       .loads = make_cache(arena, config->constants.size, CONSTANT_LINE_BYTES),
                       .far_constants = make_cache(arena, CONSTANT_BANK_BYTES, config->constants.far_line)};
}

static CachedLine *place_of(const LineCache *cache, uint32_t line) {
    return &cache->lines[divide(line, cache->count).remainder];
}

static void empty(LineCache *cache) {
    memset(cache->lines, 0, cache->count.value * sizeof(CachedLine));
}

void caches_reset(Caches *caches) {
    empty(&caches->operands);
    empty(&caches->loads);
    empty(&caches->far_constants);
    caches->code_starts_at = 0;
}

// The SMs of a GPC start together, and all ask its cache for the same parameters.
static int crowd_wait_of(const Config *config, const Launch *launch) {
    int sms = (int)MIN(launch_blocks(launch), (uint64_t)config->gpu.sms);
    return (int)(config->constants.crowd_interval * MAX(sms / config->gpu.gpcs - 1, 0));
}

Cycle caches_first_code(Caches *caches, const Config *config, const Launch *launch, Cycle now) {
    if (caches->code_starts_at)
        return caches->code_starts_at;
    caches->code_starts_at = now + config->fetch.first_latency;
    caches->crowd_wait = crowd_wait_of(config, launch);
    caches->lines_brought = (uint32_t)config->fetch.prefetched / CODE_LINE_BYTES;
    bool fetches = false;
    EACH(code, launch->codes)
        fetches |= (*code)->fetches;
    uint32_t preloaded = (uint32_t)config->fetch.preloaded / CODE_LINE_BYTES;
    for (uint32_t line = 0; fetches && line < caches->code.count.value; line++)
        caches->code.lines[line] = (CachedLine){line < preloaded ? line + 1 : 0, caches->code_starts_at};
    return caches->code_starts_at;
}

// A line comes from L2 the first time that code runs on past what the launch has brought to the GPC's cache.
// In code that is too long for that cache, the lines that lie furthest back come from there every time.
static int interval_of(Caches *caches, const Config *config, uint32_t line) {
    uint32_t held = (uint32_t)config->fetch.gpc_size / CODE_LINE_BYTES;
    bool is_far = line >= caches->lines_brought || line + held < caches->lines_brought;
    caches->lines_brought = MAX(caches->lines_brought, line + 1);
    return is_far ? config->fetch.far_interval : config->fetch.line_interval;
}

// Each fetch also asks for the next lines, so straight code runs at the port's rate.
Cycle caches_code(Caches *caches, const Config *config, uint32_t line, Cycle now) {
    LineCache *cache = &caches->code;
    uint32_t last = line + (uint32_t)config->fetch.lines_ahead;
    if (place_of(cache, line)->key == line + 1 && place_of(cache, last)->key == last + 1)
        return place_of(cache, line)->arrives_at;
    for (uint32_t next = line; next <= last; next++) {
        CachedLine *place = place_of(cache, next);
        if (place->key == next + 1)
            continue;
        Cycle start = MAX(now, caches->code_port_free_at);
        caches->code_port_free_at = start + interval_of(caches, config, next);
        *place = (CachedLine){next + 1, start + config->fetch.miss_latency};
    }
    return place_of(cache, line)->arrives_at;
}

// Banks start at different places, or each one's first lines would evict the parameters.
static CachedLine *place_of_constant(const LineCache *cache, uint32_t address, uint32_t line) {
    return place_of(cache, line + address / CONSTANT_BANK_BYTES * 3);
}

Cycle caches_constant(Caches *caches, const Config *config, bool is_load, uint32_t address, Cycle now) {
    uint32_t line = address / CONSTANT_LINE_BYTES;
    CachedLine *near = place_of_constant(is_load ? &caches->loads : &caches->operands, address, line);
    if (near->key == line + 1)
        return near->arrives_at;
    if (address >= CONSTANT_BANK_BYTES) {
        uint32_t far_line = address / (uint32_t)config->constants.far_line;
        CachedLine *far = place_of_constant(&caches->far_constants, address, far_line);
        if (far->key != far_line + 1)
            *far = (CachedLine){far_line + 1, now + config->constants.far_latency};
        now = MAX(now, far->arrives_at);
    }
    // It comes the way that instructions do, behind those that have been asked for.
    Cycle asked_at = MAX(now, caches->code_port_free_at);
    if (!is_load && now < caches->code_starts_at + config->constants.crowded_time)
        asked_at += caches->crowd_wait;
    *near = (CachedLine){line + 1, asked_at + config->constants.miss_latency};
    return near->arrives_at;
}
