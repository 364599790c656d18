#include "base/text/file.h"

#include "base/system/input.h"
#include "base/text/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { TEXT_LIMIT_MIB = 256 };

// Text that was copied from a web page holds no-break spaces.
static void plain_spaces(char *text) {
    static const char NO_BREAK_SPACE[] = "\xC2\xA0";
    char *to = strstr(text, NO_BREAK_SPACE);
    if (!to)
        return;
    for (const char *from = to; *from; from++) {
        bool is_space = from[0] == NO_BREAK_SPACE[0] && from[1] == NO_BREAK_SPACE[1];
        from += is_space;
        *to++ = is_space ? ' ' : *from;
    }
    *to = '\0';
}

bool text_read(Arena *arena, const char *path, Origin named_at, char **text, Error *error) {
    FILE *file = input_open(path);
    if (!file)
        return BAD_INPUT(error, named_at, "cannot open '%s': %s", path, strerror(errno));
    bool done = text_read_stream(arena, file, path, named_at, text, error);
    fclose(file);
    return done;
}

static bool refuse_size(const char *name, Origin named_at, Error *error) {
    return BAD_INPUT(error, named_at, "'%s' is over the limit of %d MiB", name, TEXT_LIMIT_MIB);
}

bool text_read_stream(Arena *arena, FILE *file, const char *name, Origin named_at, char **text,
                      Error *error) {
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && status.st_size >= TEXT_LIMIT_MIB << 20)
        return refuse_size(name, named_at, error);
    // Read to the end, not to a size asked for beforehand, so that pipes work.
    char *bytes = NULL;
    int size = 0, capacity = 0;
    do {
        bytes = arena_grow(arena, bytes, &capacity, 1);
        size += (int)fread(bytes + size, 1, (size_t)(capacity - size), file);
    } while (size == capacity && capacity < TEXT_LIMIT_MIB << 20 && !memchr(bytes, '\0', (size_t)size));

    if (ferror(file))
        return BAD_INPUT(error, named_at, "cannot read '%s': %s", name, strerror(errno));
    if (memchr(bytes, '\0', (size_t)size))
        return BAD_INPUT(error, named_at, "'%s' is binary or UTF-16; save it as UTF-8 text", name);
    if (size == capacity)
        return refuse_size(name, named_at, error);
    *text = bytes + (text_starts_with(bytes, "\xEF\xBB\xBF") ? 3 : 0);
    plain_spaces(*text);
    return true;
}
