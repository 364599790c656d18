// What one point of a sweep is called, and what it asks of the simulator.
#include "cli/sweep/sweep.h"
#include "front/config/config.h"

#include <string.h>

// Told by its address from a file of that name, which the current folder may hold.
const char BUILT_IN_CONFIG[] = "sm90.ini";

int point_baseline(const Sweep *sweep, int point) {
    bool has_one = false;
    EACH(axis, sweep->axes)
        if (axis->baseline != NO_BASELINE) {
            point += (axis->baseline - axis_place(axis, point)) * axis->stride;
            has_one = true;
        }
    return has_one ? point : NO_BASELINE;
}

static const char *extend(Arena *arena, const char *name, const Axis *axis, int place) {
    return arena_printf(arena, "%s%s%s=%s", name, *name ? " " : "", axis->name, axis->values.items[place]);
}

const char *point_name(Arena *arena, const Sweep *sweep, int point) {
    const char *name = "";
    EACH(axis, sweep->axes)
        if (axis_is_named(sweep, axis))
            name = extend(arena, name, axis, axis_place(axis, point));
    return name;
}

const char *baseline_name(const Sweep *sweep) {
    const char *name = "";
    EACH(axis, sweep->axes)
        if (axis->baseline != NO_BASELINE)
            name = extend(sweep->arena, name, axis, axis->baseline);
    return name;
}

// The mix's list of warps, as the settings so far leave it.
static bool read_warps(Arena *arena, const Job *job, const char **warps, Error *error) {
    Ini ini = {0};
    if (job->program)
        return BAD_INPUT(error, (Origin){job->workload, 0}, "only a [mix] has roles to count");
    if (!ini_read(arena, shipped_path(arena, "workloads", job->workload), (Origin){0}, &ini, error))
        return false;
    EACH(setting, job->setup.settings) {
        IniSection override;
        if (!ini_parse_override(arena, *setting, &override, error))
            return false;
        ini_merge(arena, &ini, &override);
    }
    const IniSection *mix = ini_section(&ini, "mix", "");
    if (!mix)
        return BAD_INPUT(error, (Origin){job->workload, 0}, "only a [mix] has roles to count");
    const IniEntry *entry = ini_entry(mix, "warps");
    *warps = entry ? entry->value : "";
    return true;
}

// The role's warps all go where its first one stood, or else to the end.
static bool set_role_count(Arena *arena, Job *job, const char *role, const char *count, Error *error) {
    const char *warps, *setting = "mix.warps=", *own = arena_printf(arena, "%s * (%s)", role, count);
    if (!read_warps(arena, job, &warps, error))
        return false;
    TextList items = text_split(arena, warps, ",");
    EACH(item, items) {
        if (strcasecmp(text_trim(arena_copy(arena, *item, strcspn(*item, "*"))), role) != 0) {
            setting = arena_printf(arena, "%s%s, ", setting, *item);
        } else if (own) {
            setting = arena_printf(arena, "%s%s, ", setting, own);
            own = NULL;
        }
    }
    *APPEND(arena, job->setup.settings) = arena_printf(arena, "%s%s", setting, own ? own : "");
    return true;
}

static void add_setting(Arena *arena, const Sweep *sweep, int point, Job *job, const char *setting) {
    if (!is_for_other_policy(arena, sweep, point, setting))
        *APPEND(arena, job->setup.settings) = setting;
}

bool job_of_run(Arena *arena, const Sweep *sweep, int run, Job *job, Error *error) {
    int point = run / sweep->repeats;
    const Axis *axes = sweep->axes.items;
    const char *config = axis_value(&axes[AXIS_CONFIG], point);
    *job = (Job){.setup = *sweep->setup,
                 .workload = axis_value(&axes[AXIS_MIX], point),
                 .program = sweep->program,
                 .is_forgotten = sweep->forgets_runs};
    job->setup.config = config == BUILT_IN_CONFIG ? NULL : config;
    job->setup.policy = axis_value(&axes[AXIS_POLICY], point);
    job->policies = policies_print(sweep, point);
    const char *failure = sweep->policies[axis_place(&axes[AXIS_POLICY], point)].failure;
    if (failure)
        return BAD_INPUT(error, (Origin){0}, "%s", failure);
    job->setup.seed = run_seed(sweep, run);
    job->setup.settings = (TextList){0};
    EACH(setting, sweep->setup->settings)
        add_setting(arena, sweep, point, job, *setting);
    EACH(axis, sweep->axes)
        if (axis->kind == AXIS_SETTING)
            add_setting(arena, sweep, point, job,
                        arena_printf(arena, "%s=%s", axis->name, axis_value(axis, point)));
    EACH(axis, sweep->axes)
        if (axis->kind == AXIS_ROLE_COUNT &&
            !set_role_count(arena, job, axis->name + strlen(ROLE_COUNT_PREFIX), axis_value(axis, point),
                            error))
            return false;
    return true;
}

bool job_load(const Job *job, Wsim **sim, Error *error) {
    return job->program ? setup_load_application(&job->setup, job->program, sim, error)
                        : setup_load(&job->setup, job->workload, sim, error);
}
