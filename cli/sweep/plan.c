// The axes and the baseline, from the command line. The last axis changes fastest.
#include "base/text/nearest.h"
#include "cli/sweep/sweep.h"

#include <ctype.h>
#include <string.h>

static bool check_text(const char *text, Origin origin, Error *error) {
    bool is_plain = text_is_utf8(text);
    for (const char *at = text; *at; at++)
        is_plain &= !iscntrl((unsigned char)*at);
    return is_plain || BAD_INPUT(error, origin, "this must be one line of UTF-8 text");
}

// Cuts NAME=REST.
static bool read_name(Arena *arena, const char *text, Origin origin, const char **name, const char **rest,
                      Error *error) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text)
        return BAD_INPUT(error, origin, "expected NAME=VALUE, such as policy=gto or mix.blocks=2");
    *name = text_trim(arena_copy(arena, text, (size_t)(equals - text)));
    *rest = equals + 1;
    return check_text(text, origin, error);
}

static Axis *find_axis(const Sweep *sweep, const char *name) {
    EACH(axis, sweep->axes)
        if (strcasecmp(axis->name, name) == 0)
            return axis;
    return NULL;
}

static Axis *add_axis(Sweep *sweep, AxisKind kind, const char *name, const char *value) {
    Axis *axis = APPEND(sweep->arena, sweep->axes);
    *axis = (Axis){.kind = kind, .name = name, .baseline = NO_BASELINE};
    if (value)
        *APPEND(sweep->arena, axis->values) = value;
    return axis;
}

static bool is_set(const Sweep *sweep, const char *name) {
    EACH(setting, sweep->setup->settings)
        if (strncasecmp(*setting, name, strlen(name)) == 0 && (*setting)[strlen(name)] == '=')
            return true;
    return false;
}

static bool vary(Sweep *sweep, const char *text, int *leading, Error *error) {
    Arena *arena = sweep->arena;
    Origin origin = {arena_printf(arena, "--vary %.200s", text), 0};
    const char *name, *list;
    if (!read_name(arena, text, origin, &name, &list, error))
        return false;
    Axis *axis = find_axis(sweep, name);
    if (!axis && !strchr(name, '.'))
        return BAD_INPUT(error, origin,
                         "vary policy, config, mix, SECTION.KEY or " ROLE_COUNT_PREFIX
                         "ROLE; --repeat varies the seed");
    if ((axis && axis->values.count) || is_set(sweep, name))
        return BAD_INPUT(error, origin, "another option sets '%.200s' too; keep one", name);
    if (!axis)
        axis = add_axis(sweep, text_starts_with(name, ROLE_COUNT_PREFIX) ? AXIS_ROLE_COUNT : AXIS_SETTING,
                        name, NULL);
    if (axis->kind == AXIS_POLICY && strcmp(list, "all") == 0)
        for (const Policy *const *policy = POLICIES; *policy; policy++)
            *APPEND(arena, axis->values) = (*policy)->name;
    else if (!values_read(arena, list, axis->kind > AXIS_POLICY, origin, &axis->values, error))
        return false;
    if (*leading == NO_AXIS && axis->kind != AXIS_MIX && axis->values.count > 1)
        *leading = (int)(axis - sweep->axes.items);
    return true;
}

static bool check_values(const Axis *axis, Error *error) {
    Origin origin = {axis->name, 0};
    json_t *seen = json_object();
    bool is_sound = true;
    EACH(value, axis->values) {
        is_sound = is_sound && check_text(*value, origin, error) &&
                   (!json_object_get(seen, *value) ||
                    BAD_INPUT(error, origin, "'%.200s' comes twice; --repeat repeats a point", *value));
        json_object_set_new(seen, *value, json_true());
    }
    json_decref(seen);
    return is_sound;
}

static bool choose_baseline(Sweep *sweep, const char *text, Error *error) {
    Origin origin = {arena_printf(sweep->arena, "--baseline %.200s", text), 0};
    const char *name, *value;
    if (!read_name(sweep->arena, text, origin, &name, &value, error))
        return false;
    Axis *axis = find_axis(sweep, name);
    Nearest nearest = {.word = axis ? value : name};
    if (!axis) {
        EACH(other, sweep->axes)
            nearest_offer(&nearest, other->name);
        return UNKNOWN_NAME(&nearest, "axis", origin, error);
    }
    if (axis->baseline != NO_BASELINE)
        return BAD_INPUT(error, origin, "'%s' has a baseline already; keep one", axis->name);
    // A range writes out 4k as 4000.
    for (int i = 0; i < axis->values.count; i++) {
        const char *own = axis->values.items[i];
        if (strcmp(own, value) == 0 || value_number(own) == value_number(value)) {
            axis->baseline = i;
            return true;
        }
        nearest_offer(&nearest, own);
    }
    return UNKNOWN_NAME(&nearest, "value", origin, error);
}

static bool count_points(Sweep *sweep, Error *error) {
    sweep->points = 1;
    for (int i = sweep->axes.count; i--;) {
        Axis *axis = &sweep->axes.items[i];
        if ((int64_t)sweep_runs(sweep) * axis->values.count > RUN_LIMIT)
            return BAD_INPUT(error, (Origin){"wsim", 0}, "a sweep makes at most %d runs; divide it",
                             RUN_LIMIT);
        if (!check_values(axis, error))
            return false;
        axis->stride = sweep->points;
        sweep->points *= axis->values.count;
    }
    sweep->records = NEW(sweep->arena, const char *, sweep_runs(sweep));
    return true;
}

bool sweep_plan(Sweep *sweep, const SweepPlan *plan, Error *error) {
    add_axis(sweep, AXIS_MIX, "mix", NULL)->values = plan->mixes;
    add_axis(sweep, AXIS_CONFIG, "config", sweep->setup->config);
    add_axis(sweep, AXIS_POLICY, "policy", sweep->setup->policy);
    sweep->repeats = (int)plan->repeats;
    int leading = NO_AXIS;
    EACH(text, plan->varied)
        if (!vary(sweep, *text, &leading, error))
            return false;
    Axis *axes = sweep->axes.items;
    if (sweep->program && axes[AXIS_MIX].values.count > 1)
        return BAD_INPUT(error, (Origin){"wsim", 0}, "a sweep takes workloads or a program, not both");
    if (!axes[AXIS_MIX].values.count)
        return BAD_INPUT(error, (Origin){"wsim", 0}, "name a workload, as in --mix mixed.wl");
    if (!axes[AXIS_CONFIG].values.count)
        *APPEND(sweep->arena, axes[AXIS_CONFIG].values) = BUILT_IN_CONFIG;
    if (!axes[AXIS_POLICY].values.count)
        *APPEND(sweep->arena, axes[AXIS_POLICY].values) = POLICIES[0]->name;
    EACH(text, plan->baselines)
        if (!choose_baseline(sweep, *text, error))
            return false;
    if (!plan->baselines.count && leading != NO_AXIS)
        axes[leading].baseline = 0;
    if (!count_points(sweep, error))
        return false;
    policies_load(sweep);
    return true;
}
