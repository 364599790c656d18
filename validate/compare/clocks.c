#include "validate/compare/clocks.h"

#include "base/text/json.h"
#include "base/text/text.h"
#include "front/result.h"

#include <math.h>
#include <string.h>

// At unchanged clocks, the H100's short kernels report up to 9% less.
#define CLOCK_NOISE 0.12

// Its figures are the most exact.
static const json_t *longest_launch(const json_t *launches) {
    const json_t *longest = json_array_get(launches, 0);
    for (size_t at = 1; at < json_array_size(launches); at++)
        if (json_number_at(json_array_get(launches, at), "cycles") > json_number_at(longest, "cycles"))
            longest = json_array_get(launches, at);
    return longest;
}

// Each is SECTION.KEY=VALUE.
static TextList clocks_that_differ(Arena *arena, const Config *config, const json_t *launch) {
    const char *const metrics[] = {SM_CLOCK_METRIC, L2_CLOCK_METRIC, DRAM_CLOCK_METRIC};
    const double *const clocks[] = {&config->gpu.clock, &config->memory.l2.clock, &config->memory.dram.clock};
    TextList settings = {0};
    if (json_number_at(launch, "architecture") != config->gpu.architecture)
        return settings;
    for (int i = 0; i < COUNT_OF(clocks); i++) {
        const Setting *setting = config_setting(config, clocks[i]);
        double megahertz = json_number_at(json_object_get(launch, "metrics"), metrics[i]) / 1e6;
        if (setting->origin.line && megahertz >= 1 && fabs(megahertz / *clocks[i] - 1) > CLOCK_NOISE)
            *APPEND(arena, settings) = arena_printf(arena, "%s.clock=%.0f", setting->key->section, megahertz);
    }
    return settings;
}

// The user has not set the profile's clocks, and is not to be warned of them.
static void tally_users_keys(Arena *arena, KeyTally *tally, const SetKeys *keys, const TextList *clocks) {
    SetKeys own = {0};
    EACH(key, *keys) {
        bool is_clock = false;
        EACH(clock, *clocks)
            is_clock |= text_starts_with(*clock, arena_printf(arena, "%s=", key->name));
        if (!is_clock)
            *APPEND(arena, own) = *key;
    }
    key_tally_add(tally, &own);
}

bool run_at_profiles_clocks(Arena *arena, const Setup *setup, const char *workload, const json_t *launches,
                            Wsim **sim, TextList *notes, Error *error) {
    Config config;
    if (!setup_check(arena, setup, &config, error))
        return false;
    TextList clocks = clocks_that_differ(arena, &config, longest_launch(launches));
    Setup changed = *setup;
    changed.settings = (TextList){0};
    changed.tally = NULL;
    EACH(setting, setup->settings)
        *APPEND(arena, changed.settings) = *setting;
    EACH(clock, clocks) {
        *APPEND(arena, changed.settings) = *clock;
        *APPEND(arena, *notes) =
            arena_printf(arena, "note: simulated with %s, as the profile reports", *clock);
    }
    if (!setup_run(&changed, workload, sim, error))
        return false;
    if (setup->tally)
        tally_users_keys(arena, setup->tally, &wsim_result(*sim)->set_keys, &clocks);
    return true;
}
