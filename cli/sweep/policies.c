// The policies of a sweep that come from files.
#include "base/system/plugin.h"
#include "cli/sweep/sweep.h"

#include <string.h>

// A file stays loaded, so its checksum is taken here, once. Were it taken for each run, a file that is built
// anew during the sweep would lend its name to the old code's results.
static void load_file(Arena *arena, const char *path, SweepPolicy *own) {
    Error error;
    Config config;
    own->print = fingerprint_file(path);
    if (setup_config(arena, &(Setup){.policy = path}, &config, &error))
        own->keys = config.policy->keys;
    else
        own->failure = arena_printf(arena, "%s", error.text);
}

static void load_memory_plugins(Sweep *sweep, Setup setup, const Axis *axis, int place) {
    Error error;
    Config config;
    if (!setup_config(sweep->arena, &setup, &config, &error)) // each point that has it will say why
        return;
    for (PolicyUse use = FOR_L1; use < POLICY_USES; use++)
        if (config.chosen[use]->path)
            *APPEND(sweep->arena, sweep->memory_plugins) = (MemoryPlugin){
                {fingerprint_file(config.chosen[use]->path), config.chosen[use]->keys, NULL}, axis, place};
}

static void load_for_setting(Sweep *sweep, const char *setting, const Axis *axis, int place) {
    if (names_plugin(setting))
        load_memory_plugins(sweep, (Setup){.settings = {&setting, 1, 1}}, axis, place);
}

static void load_for_axis(Sweep *sweep, const Axis *axis) {
    for (int place = 0; place < axis->values.count; place++) {
        const char *value = axis->values.items[place];
        if (axis->kind == AXIS_SETTING)
            load_for_setting(sweep, arena_printf(sweep->arena, "%s=%s", axis->name, value), axis, place);
        else if (axis->kind == AXIS_CONFIG && value != BUILT_IN_CONFIG)
            load_memory_plugins(sweep, (Setup){.config = value}, axis, place);
    }
}

void policies_load(Sweep *sweep) {
    const TextList *names = &sweep->axes.items[AXIS_POLICY].values;
    sweep->policies = NEW(sweep->arena, SweepPolicy, names->count);
    for (int i = 0; i < names->count; i++)
        if (names_plugin(names->items[i]))
            load_file(sweep->arena, names->items[i], &sweep->policies[i]);
    EACH(setting, sweep->setup->settings)
        load_for_setting(sweep, *setting, NULL, 0);
    EACH(axis, sweep->axes)
        load_for_axis(sweep, axis);
}

static bool has_key(const SweepPolicy *policy, const IniSection *setting) {
    for (const Key *key = policy->keys; key && key->name; key++)
        if (strcmp(key->section, setting->kind) == 0 && ini_entry(setting, key->name))
            return true;
    return false;
}

static bool is_used_at(const MemoryPlugin *plugin, int point) {
    return !plugin->axis || axis_place(plugin->axis, point) == plugin->place;
}

bool is_for_other_policy(Arena *arena, const Sweep *sweep, int point, const char *setting) {
    IniSection section;
    Error error;
    if (!ini_parse_override(arena, setting, &section, &error))
        return false;
    const Axis *warps = &sweep->axes.items[AXIS_POLICY];
    bool is_owned = false, is_used = false;
    for (int place = 0; place < warps->values.count; place++)
        if (has_key(&sweep->policies[place], &section)) {
            is_owned = true;
            is_used |= place == axis_place(warps, point);
        }
    EACH(plugin, sweep->memory_plugins)
        if (has_key(&plugin->policy, &section)) {
            is_owned = true;
            is_used |= is_used_at(plugin, point);
        }
    return is_owned && !is_used;
}

Fingerprint policies_print(const Sweep *sweep, int point) {
    Fingerprint print = sweep->policies[axis_place(&sweep->axes.items[AXIS_POLICY], point)].print;
    EACH(plugin, sweep->memory_plugins)
        if (is_used_at(plugin, point)) {
            Sum sum;
            sha256_init(&sum);
            sha256_update(&sum, strlen(print.text), (const uint8_t *)print.text);
            sha256_update(&sum, strlen(plugin->policy.print.text),
                          (const uint8_t *)plugin->policy.print.text);
            print = fingerprint_finish(&sum);
        }
    return print;
}
