// Paths that count from a file's folder, and the names in a folder.
#ifndef BASE_SYSTEM_PATH_H
#define BASE_SYSTEM_PATH_H

#include "base/arena.h"

// Where `path` leads when `file` names it.
const char *path_beside(Arena *arena, const char *file, const char *path);
// The reverse: how `file` would name `path`. NULL unless that and the file's folder exist.
const char *path_seen_from(Arena *arena, const char *file, const char *path);
// Whether two paths name one file, which need not exist yet.
bool paths_meet(const char *one, const char *other);

// Adds the paths of a folder's entries in the order of their names, but for hidden ones. False, with errno,
// if it cannot be read.
bool folder_list(Arena *arena, const char *folder, TextList *paths);

#endif
