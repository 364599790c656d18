#include "front/workload/reader.h"

#include "base/system/path.h"
#include "base/text/text.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#define VARIABLE_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

void reader_start(Reader *r, Arena *arena, const Config *config, Workload *workload, TextList *warnings,
                  Error *error) {
    *r = (Reader){.arena = arena, .config = config, .workload = workload, .error = error};
    r->loader = (Loader){.arena = arena,
                         .config = config,
                         .place = add_datum,
                         .client = r,
                         .warnings = warnings,
                         .error = error};
}

void mark_idle(const IniSection *section, const char *key, const char *reason) {
    IniEntry *entry = ini_entry(section, key);
    if (entry)
        entry->why_idle = reason;
}

bool read_wide(Reader *r, const char *text, const IniEntry *entry, Range range, int64_t *value) {
    return expression_evaluate(text, entry, &r->variables, range, value, r->error);
}

bool read_integer(Reader *r, const IniSection *section, const char *key, Range range, int *value) {
    return expression_of_key(section, key, &r->variables, range, value, r->error);
}

bool read_choice(Reader *r, const IniSection *section, const char *key, const char *const *words,
                 int *choice) {
    const IniEntry *entry = ini_entry(section, key);
    return !entry || ini_choose(entry->value, words, "value", entry->origin, choice, r->error);
}

bool read_flag(Reader *r, const IniSection *section, const char *key, bool *flag) {
    int choice = *flag;
    bool valid = read_choice(r, section, key, NO_YES, &choice);
    *flag = choice;
    return valid;
}

// However its path is spelt.
static bool is_same_file(const CodeFile *a, const CodeFile *b) {
    struct stat first, second;
    return strcmp(a->flags, b->flags) == 0 && stat(a->path, &first) == 0 && stat(b->path, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static const char *evenly_spaced(Arena *arena, const char *text) {
    const char *spaced = "";
    TextList words = text_words(arena, text, " \t");
    EACH(word, words)
        spaced = arena_printf(arena, "%s %s", spaced, *word);
    return spaced;
}

bool open_code(Reader *r, const IniEntry *entry, const IniEntry *flags, CodeInput **input) {
    CodeFile file = {.path = path_beside(r->arena, r->workload->file, entry->value),
                     .flags = evenly_spaced(r->arena, flags ? flags->value : ""),
                     .architecture = r->config->gpu.architecture,
                     .named_at = entry->origin};
    if (flags && !code_file_is_source(file.path))
        return BAD_INPUT(r->error, flags->origin, "'%s' needs 'code' to be a .cu or .ptx file", flags->key);
    EACH(known, r->inputs)
        if (is_same_file(&(*known)->file, &file)) {
            *input = *known;
            return true;
        }
    *input = *APPEND(r->arena, r->inputs) = NEW(r->arena, CodeInput, 1);
    return code_input_open(r->arena, &file, true, *input, r->error);
}

void close_all_code(Reader *r) {
    EACH(input, r->inputs)
        code_input_close(*input);
}

bool check_variable_name(Reader *r, const char *name, Origin origin) {
    if (!*name || isdigit((unsigned char)*name) || name[strspn(name, VARIABLE_LETTERS)])
        return BAD_INPUT(r->error, origin, "a variable's name is a letter and then letters, digits or '_'");
    EACH(variable, r->variables)
        if (strcasecmp(variable->name, name) == 0)
            return BAD_INPUT(r->error, origin, "there is a variable '%s' already", name);
    return true;
}
