// The bounds that a group is held to, and the config that its records are of.
#include "base/system/path.h"
#include "base/text/expression.h"
#include "validate/compare/group.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

// The nearest bounds.ini in or above the group's folder, or NULL. Folders below it are named from there.
static const char *find_bounds(Arena *arena, Group *group) {
    const char *folder = group->folder;
    for (const char *end = folder ? folder + strlen(folder) : NULL; end;
         end = memrchr(folder, '/', (size_t)(end - folder))) {
        const char *path = arena_printf(arena, "%.*s/bounds.ini", (int)(end - folder), folder);
        if (access(path, F_OK) == 0) {
            group->name = *end ? end + 1 : group->name;
            return path;
        }
    }
    return NULL;
}

static bool covers(const IniSection *section, const Group *group) {
    return !*section->name ||
           (text_starts_with(group->name, section->name) && strchr("/", group->name[strlen(section->name)]));
}

static bool read_section(Arena *arena, const IniSection *section, Group *group, Error *error) {
    const char *keys[SCORE_COUNT + 2] = {[SCORE_COUNT] = "config"};
    for (Score score = 0; score < SCORE_COUNT; score++)
        keys[score] = SCORE_NAMES[score].key;
    int key;
    if (!ini_choose(section->kind, (const char *[]){"bounds", NULL}, "section", section->origin, &key, error))
        return false;
    EACH(entry, section->entries) {
        if (!ini_choose(entry->key, keys, "key", entry->origin, &key, error))
            return false;
        if (key == SCORE_COUNT) {
            const char *beside = path_beside(arena, entry->origin.file, entry->value);
            group->config = access(beside, F_OK) == 0 ? beside : entry->value;
        } else if (!expression_real(entry->value, entry, NULL, &group->bounds[key], error)) {
            return false;
        }
    }
    return true;
}

// [bounds] holds for every group, and [bounds NAME] for one folder and those in it. A later section
// overrides.
bool group_read_bounds(Arena *arena, Group *group, const char *path, Error *error) {
    for (Score score = 0; score < SCORE_COUNT; score++)
        group->bounds[score] = NAN;
    const char *nearest = find_bounds(arena, group);
    Ini ini = {0};
    if ((path || nearest) && !ini_read(arena, path ? path : nearest, (Origin){0}, &ini, error))
        return false;
    EACH(section, ini)
        if (!read_section(arena, section, covers(section, group) ? group : &(Group){0}, error))
            return false;
    return true;
}
