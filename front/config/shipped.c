// The data folder lies beside the program in a checkout, and under share/ when installed.
#include "base/system/path.h"
#include "front/config/config.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

const char *shipped_folder(Arena *arena, const char *folder) {
    static const char *const PLACES[] = {"", "../share/wsim/"};
    char program[PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        return folder;
    for (int i = 0; i < COUNT_OF(PLACES); i++) {
        const char *path = path_beside(arena, program, arena_printf(arena, "%s%s", PLACES[i], folder));
        if (access(arena_printf(arena, "%s/", path), F_OK) == 0)
            return path;
    }
    return folder;
}

const char *shipped_path(Arena *arena, const char *folder, const char *name) {
    if (*name == '/' || *name == '.' || access(name, F_OK) == 0)
        return name;
    const char *path = folder ? arena_printf(arena, "%s/%s", shipped_folder(arena, folder), name) : name;
    if (access(path, F_OK) == 0)
        return path;
    size_t top = strcspn(name, "/");
    path = arena_printf(arena, "%s%s", shipped_folder(arena, arena_copy(arena, name, top)), name + top);
    return top && name[top] && access(path, F_OK) == 0 ? path : name;
}
