// Files that are part of the library, so that it needs no data folder.
#ifndef FRONT_CONFIG_EMBEDDED_H
#define FRONT_CONFIG_EMBEDDED_H

#include "base/arena.h"

// A copy, which a reader may cut up, of the file at this path in the source tree.
char *embedded_text(Arena *arena, const char *path);

#endif
