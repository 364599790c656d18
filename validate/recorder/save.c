// A record's file.
#include "base/system/output.h"
#include "base/system/path.h"
#include "validate/recorder/measure.h"

#include <stdlib.h>
#include <string.h>

enum { DIGITS = 12 };

static void name_workload(Plan *plan, json_t *record) {
    const char *path = path_seen_from(&plan->arena, plan->record, plan->path);
    if (path && strchr(path, '/'))
        json_object_set_new(record, "workload", json_string(path));
}

// One key a line, so that a new recording makes a short difference.
bool record_save(Plan *plan, const char *gpu, json_t *figures) {
    json_t *record = json_pack("{s:s}", "gpu", gpu), *value;
    name_workload(plan, record);
    json_object_update(record, figures);
    Arena *arena = &plan->arena;
    const char *text = "{", *key;
    json_object_foreach(record, key, value) {
        char *line = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DIGITS));
        text = arena_printf(arena, "%s%s\n \"%s\": %s", text, text[1] ? "," : "", key, line);
        free(line);
    }
    json_decref(record);
    return output_text(plan->record, arena_printf(arena, "%s\n}\n", text), &plan->error);
}
