#include "base/text/mangled.h"

#include "base/text/text.h"

#include <stdlib.h>
#include <string.h>

// From the C++ runtime, whose header is not C.
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

// Only a template's name has a return type, and a kernel's is void.
static const char *without_void(const char *name) {
    return name + (text_starts_with(name, "void ") ? strlen("void ") : 0);
}

// In relocatable code, a static name comes after __nv_static_N_, N letters that tell its file, and a '_'.
static const char *without_file(const char *name) {
    static const char PREFIX[] = "__nv_static_";
    if (!text_starts_with(name, PREFIX))
        return name;
    char *end;
    size_t length = strtoul(name + strlen(PREFIX), &end, 10);
    return length < strlen(end) && length + 2 < strlen(end) ? end + length + 2 : name;
}

const char *mangled_readable(Arena *arena, const char *name) {
    name = without_file(name);
    int status;
    char *plain = text_starts_with(name, "_Z") ? __cxa_demangle(name, NULL, NULL, &status) : NULL;
    const char *bare = without_void(plain ? plain : name); // a listing may be demangled already
    if (!plain)
        return bare;
    const char *kept = arena_printf(arena, "%s", bare);
    free(plain);
    return kept;
}

// Spaces do not count. The name may go on with its template arguments or parameters.
static bool begins_with_name(const char *name, const char *written) {
    for (;; name++, written++) {
        name += strspn(name, " ");
        written += strspn(written, " ");
        if (!*written)
            return strchr("<(", *name);
        if (*name != *written)
            return false;
    }
}

bool mangled_answers_to(const char *name, const char *written) {
    Arena arena = {0};
    written = without_void(written);
    const char *readable = mangled_readable(&arena, name);
    bool answers = begins_with_name(readable, written);
    int depth = 0;
    for (const char *at = readable; *at && !answers; at++) {
        depth += (strchr("<(", *at) != NULL) - (strchr(">)", *at) != NULL);
        answers = depth == 0 && text_starts_with(at, "::") && begins_with_name(at + 2, written);
    }
    arena_free(&arena);
    return answers && *written;
}
