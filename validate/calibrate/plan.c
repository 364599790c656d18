// Reads a plan: sections [fit NAME] of lines `SECTION.KEY = CASE, CASE...`, each of which is a step.
#include "base/system/path.h"
#include "base/text/nearest.h"
#include "validate/calibrate/calibrate.h"

#include <string.h>
#include <unistd.h>

static bool find_key(Calibration *c, Step *step) {
    Nearest nearest = {.word = step->name};
    EACH(setting, c->config.settings) {
        const Key *key = setting->key;
        const char *name = arena_printf(c->arena, "%s.%s", key->section, key->name);
        nearest_offer(&nearest, name);
        if (strcmp(name, step->name) != 0)
            continue;
        step->setting = setting;
        return key->type == KEY_INTEGER || key->type == KEY_REAL ||
               BAD_INPUT(c->error, step->origin, "'%s' is no number, so it cannot be fitted", name);
    }
    return UNKNOWN_NAME(&nearest, "key", step->origin, c->error);
}

// A workload beside the plan may lack a record. Any other name is a mistake.
static bool add_case(Calibration *c, Step *step, const char *name) {
    Nearest nearest = {.word = name};
    EACH(b, c->benchmarks) {
        if (strcmp((*b)->source.name, name) == 0) {
            *APPEND(c->arena, step->cases) = *b;
            return true;
        }
        nearest_offer(&nearest, (*b)->source.name);
    }
    const char *workload = path_beside(c->arena, step->origin.file, arena_printf(c->arena, "%s.wl", name));
    return access(workload, F_OK) == 0 || UNKNOWN_NAME(&nearest, "case", step->origin, c->error);
}

static bool read_step(Calibration *c, const IniEntry *entry) {
    Step step = {.name = entry->key, .origin = entry->origin, .outcome = STEP_NO_RECORD};
    TextList names = text_words(c->arena, entry->value, ", \t");
    if (!find_key(c, &step))
        return false;
    EACH(name, names)
        if (!add_case(c, &step, *name))
            return false;
    *APPEND(c->arena, c->steps) = step;
    return names.count ||
           BAD_INPUT(c->error, entry->origin, "'%s' needs the cases that measure it", entry->key);
}

bool calibration_read_plan(Calibration *c, const char *path) {
    Ini ini;
    if (!ini_read(c->arena, path, (Origin){0}, &ini, c->error))
        return false;
    EACH(section, ini) {
        int kind;
        if (!ini_choose(section->kind, (const char *[]){"fit", NULL}, "section", section->origin, &kind,
                        c->error))
            return false;
        EACH(entry, section->entries)
            if (!read_step(c, entry))
                return false;
    }
    EACH(step, c->steps)
        if (step->cases.count)
            return true;
    return BAD_INPUT(c->error, (Origin){path, 0}, "no step of this plan has a case with a record in '%s'",
                     c->folder);
}
