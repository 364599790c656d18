#include "cli/overwrite.h"

#include "base/bits.h"
#include "base/system/input.h"
#include "base/system/path.h"
#include "base/text/text.h"
#include "cli/sweep/ledger.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool holds_bytes(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size;
}

bool check_not_source(const char *path, Error *error) {
    static const char *const ENDINGS[] = {".wl",          ".ini",
                                          ".sass",        ".cuasm",
                                          ".asm",         ".cu",
                                          ".cuh",         ".c",
                                          ".cpp",         ".h",
                                          ".hpp",         ".ptx",
                                          ".cubin",       ".fatbin",
                                          ".so",          ".a",
                                          ".g",           ".hw.json",
                                          ".ncu-raw.csv", ".ncu-details.csv",
                                          ".traceg",      ".ncu-source.csv"};
    for (int i = 0; i < COUNT_OF(ENDINGS); i++)
        if (text_ends_with(path, ENDINGS[i]) && holds_bytes(path))
            return BAD_INPUT(error, (Origin){path, 0},
                             "a %s file is an input, and no output replaces one; choose another name",
                             ENDINGS[i]);
    return true;
}

bool check_replaceable(const char *path, Error *error) {
    Arena arena = {0};
    const char *folder = path_seen_from(&arena, "/", path_beside(&arena, path, "."));
    bool is_of_sweep =
        holds_bytes(path) && (access(arena_printf(&arena, "%s" LEDGER_SUFFIX, path), F_OK) == 0 ||
                              (folder && text_ends_with(folder, LEDGER_SUFFIX)));
    arena_free(&arena);
    return is_of_sweep
               ? BAD_INPUT(error, (Origin){path, 0}, "this holds the results of a sweep; choose another name")
               : check_not_source(path, error);
}

bool files_differ(const char *one, const char *other) {
    return strcmp(fingerprint_file(one).text, fingerprint_file(other).text) != 0;
}

static bool keep_previous(const Output *output, Error *error) {
    Arena arena = {0};
    const char *previous = arena_printf(&arena, "%s.previous", output->target);
    bool kept =
        is_input(previous)
            ? BAD_INPUT(error, (Origin){output->path, 0},
                        "its older result would replace the input %s; choose another name", previous)
            : rename(output->target, previous) == 0 || errno == ENOENT || CANNOT_WRITE(previous, error);
    arena_free(&arena);
    return kept;
}

bool close_result(Output *output, Error *error) {
    bool is_whole = output->draft && fflush(output->stream) == 0 && !ferror(output->stream);
    bool replaces_other =
        is_whole && holds_bytes(output->target) && files_differ(output->draft, output->target);
    return (!replaces_other || keep_previous(output, error)) && output_close(output, error);
}
