// SM, L2 and DRAM each have a clock. The engine counts everything in SM cycles, so the keys of the other two
// are converted from the clocks at which the config gives them.
#include "front/config/config.h"

#include <math.h>
#include <string.h>

// `stretch` is how many cycles each becomes. A bandwidth shrinks by as much.
static double stretched(const Setting *setting, double stretch) {
    double value = setting->key->type == KEY_REAL ? *(double *)setting->field : *(int *)setting->field;
    return strcmp(setting->key->unit, "cycles") == 0 ? value * stretch : value / stretch;
}

// The engine relies on each key's range. The visibility period is only a bound, and can give way.
static bool stretch_setting(const Setting *setting, double stretch, Origin origin, Error *error) {
    const Key *key = setting->key;
    double value = stretched(setting, stretch);
    value = key->type == KEY_INTEGER ? round(value) : value;
    if (strcmp(key->name, "visibility_period") == 0)
        value = fmin(fmax(value, key->least), key->most);
    if (value < key->least || value > key->most)
        return BAD_INPUT(
            error, origin,
            "the clocks are too far apart: %s.%s would come to %g %s of the SM, and must be from %g "
            "to %g",
            key->section, key->name, value, key->unit, key->least, key->most);
    if (key->type == KEY_REAL)
        *(double *)setting->field = value;
    else
        *(int *)setting->field = (int)value;
    return true;
}

bool config_move_reference(Config *config, const bool *is_kept, Origin origin, Error *error) {
    double stretch = config->gpu.clock / config->gpu.reference_clock;
    config->gpu.reference_clock = config->gpu.clock;
    EACH(setting, config->settings)
        if (setting->key->clock != CLOCK_OF_SM && !is_kept[setting - config->settings.items] &&
            !stretch_setting(setting, stretch, origin, error))
            return false;
    return true;
}

static void keep_written_value(Arena *arena, Setting *setting) {
    size_t size = setting->key->type == KEY_REAL ? sizeof(double) : sizeof(int);
    setting->value = memcpy(arena_alloc(arena, 1, size), setting->field, size);
}

bool config_apply_clocks(Arena *arena, Config *config, Error *error) {
    MemoryParams *m = &config->memory;
    const double *clocks[] = {[CLOCK_OF_L2] = &m->l2.clock, [CLOCK_OF_DRAM] = &m->dram.clock};
    double slowing[] = {[CLOCK_OF_L2] = m->l2.reference_clock / m->l2.clock,
                        [CLOCK_OF_DRAM] = m->dram.reference_clock / m->dram.clock,
                        [CLOCK_OF_NONE] = 1};
    EACH(setting, config->settings) {
        KeyClock clock = setting->key->clock;
        if (clock == CLOCK_OF_SM)
            continue;
        keep_written_value(arena, setting);
        Origin origin =
            config_setting(config, slowing[clock] == 1 ? &config->gpu.clock : clocks[clock])->origin;
        if (!stretch_setting(setting, slowing[clock] * (config->gpu.clock / config->gpu.reference_clock),
                             origin, error))
            return false;
    }
    // A coherent load waits for no more than its own trip.
    m->l2.visibility_period = MIN(m->l2.visibility_period, m->crossbar.latency);
    return true;
}
