#include "tests/random/random.h"

#include <string.h>

static bool changes_only_timing(const Key *key) {
    static const char SECTIONS[] =
        " registers dispatch branch fetch constants queue launch code interval latency smem "
        "l1 tlb crossbar l2 dram frfcfs hw swl twolevel starvation ";
    const char *at = strstr(SECTIONS, key->section);
    return at && at[-1] == ' ' && at[strlen(key->section)] == ' ' &&
           (key->type == KEY_INTEGER || key->type == KEY_REAL);
}

const char *random_setting(Dice *dice, const Config *config) {
    static const double FACTORS[] = {0, 0.25, 0.5, 2, 3};
    const Setting *setting;
    do
        setting = &config->settings.items[throw_below(dice, config->settings.count)];
    while (!changes_only_timing(setting->key));
    const Key *key = setting->key;
    double old = key->type == KEY_REAL ? *(double *)setting->value : *(int *)setting->value;
    double value = old * FACTORS[throw_below(dice, COUNT_OF(FACTORS))];
    // The least bandwidths would make a run last for ever.
    value = key->type == KEY_REAL && !value ? old : MIN(MAX(value, key->least), key->most);
    return arena_printf(dice->arena, key->type == KEY_REAL ? "%s.%s=%g" : "%s.%s=%.0f", key->section,
                        key->name, value);
}
