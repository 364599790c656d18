#include "base/system/path.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *path_beside(Arena *arena, const char *file, const char *path) {
    const char *slash = strrchr(file, '/');
    if (path[0] == '/' || !slash)
        return path;
    return arena_printf(arena, "%.*s/%s", (int)(slash - file), file, path);
}

const char *path_seen_from(Arena *arena, const char *file, const char *path) {
    char folder[PATH_MAX], whole[PATH_MAX];
    if (!realpath(path_beside(arena, file, "."), folder) || !realpath(path, whole))
        return NULL;
    const char *from = arena_printf(arena, "%s/", strcmp(folder, "/") == 0 ? "" : folder), *up = "";
    size_t common = 0;
    for (size_t i = 0; from[i] && from[i] == whole[i]; i++)
        common = from[i] == '/' ? i + 1 : common;
    for (from += common; *from; from++)
        up = *from == '/' ? arena_printf(arena, "../%s", up) : up;
    return arena_printf(arena, "%s%s", up, whole + common);
}

static const char *place_of(Arena *arena, const char *path) {
    const char *whole = path_seen_from(arena, "/", path);
    const char *folder = path_seen_from(arena, "/", path_beside(arena, path, "."));
    return whole ? whole : folder ? arena_printf(arena, "%s/%s", folder, basename(path)) : path;
}

bool paths_meet(const char *one, const char *other) {
    Arena arena = {0};
    bool meet = strcmp(place_of(&arena, one), place_of(&arena, other)) == 0;
    arena_free(&arena);
    return meet;
}

bool folder_list(Arena *arena, const char *folder, TextList *paths) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (*entries[i]->d_name != '.')
            *APPEND(arena, *paths) = arena_printf(arena, "%s/%s", folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}
