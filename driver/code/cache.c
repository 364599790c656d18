#include "driver/code/cache.h"

#include "base/system/fingerprint.h"
#include "base/system/output.h"
#include "base/text/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Another version of the tool has another size or date.
static const char *tool_stamp(Arena *arena, const char *name) {
    const char *path = getenv("PATH");
    TextList folders = text_words(arena, path ? path : "", ":");
    struct stat status;
    EACH(folder, folders)
        if (stat(arena_printf(arena, "%s/%s", *folder, name), &status) == 0)
            return arena_printf(arena, "%lld %lld", (long long)status.st_size, (long long)status.st_mtime);
    return "";
}

// The two paths lie in a scratch folder, and so are new each time.
static const char *entry_for(Arena *arena, const char *folder, const Process *tool, const char *input,
                             const char *product) {
    const char *key =
        arena_printf(arena, "%s %s", tool_stamp(arena, *tool->words.items), fingerprint_file(input).text);
    EACH(word, tool->words)
        if (*word != input && *word != product)
            key = arena_printf(arena, "%s\n%s", key, *word);
    return arena_printf(arena, "%s/%s", folder, fingerprint_bytes(key, strlen(key)).text);
}

// With a zero after them. NULL if there is no such file.
static char *read_bytes(Arena *arena, const char *path, size_t *size) {
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    *size = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
    char *bytes = NEW(arena, char, *size + 1);
    bool is_whole = *size && fread(bytes, 1, *size, file) == *size;
    fclose(file);
    return is_whole ? bytes : NULL;
}

bool run_cached(Arena *arena, const char *folder, const Process *tool, const char *input, const char *product,
                Origin origin, char **output, Error *error) {
    if (!folder)
        return process_run(arena, tool, origin, output, error);
    const char *entry = entry_for(arena, folder, tool, input, product);
    size_t size;
    *output = read_bytes(arena, entry, &size);
    if (*output)
        return !product || output_bytes(product, *output, size, error);
    if (!process_run(arena, tool, origin, output, error))
        return false;
    size = strlen(*output);
    const char *made = product ? read_bytes(arena, product, &size) : *output;
    if (made)
        output_bytes(entry, made, size, &(Error){0});
    return true;
}
