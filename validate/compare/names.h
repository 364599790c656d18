// Kernels' names as Nsight Compute writes them. It drops inner namespaces, writes <unnamed> for one without a
// name, and may put a cast before a template's number.
#ifndef VALIDATE_COMPARE_NAMES_H
#define VALIDATE_COMPARE_NAMES_H

#include "base/arena.h"

typedef enum {
    NAMES_DIFFER,
    NAMES_SHARE_FUNCTION, // but their template arguments or parameters are written otherwise
    NAMES_AGREE,
} NameMatch;

// `own` is the name in the code, mangled or not.
NameMatch match_profiled_name(Arena *arena, const char *profiled, const char *own);

#endif
