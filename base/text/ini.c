#include "base/text/ini.h"

#include "base/bits.h"
#include "base/text/file.h"
#include "base/text/nearest.h"

#include <ctype.h>
#include <string.h>

// Looking for a repeated name takes time that grows with the square of these.
enum { SECTION_LIMIT = 10000, ENTRY_LIMIT = 1000 };

const char *const NO_YES[] = {"no", "yes", NULL};

static char *lower_case(char *text) {
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return text;
}

// `line` itself unless it is `key = "..."`.
static char *past_quoted_value(char *line) {
    char *equals = line + strcspn(line, "=;#");
    char *open = *equals == '=' ? equals + 1 + strspn(equals + 1, " \t") : equals;
    char *close = *open == '"' ? strchr(open + 1, '"') : NULL;
    return close ? close : line;
}

// A `#` inside a word may be part of a file's name.
static char *without_comment(char *line) {
    char *at = past_quoted_value(line);
    while (*at && *at != ';' && !(*at == '#' && (at == line || isspace((unsigned char)at[-1]))))
        at++;
    *at = '\0';
    return text_trim(line);
}

static const char *unquoted(char *value) {
    size_t length = strlen(value);
    if (length < 2 || value[0] != '"' || strchr(value + 1, '"') != value + length - 1)
        return value;
    value[length - 1] = '\0';
    return value + 1;
}

static bool add_section(Arena *arena, Ini *ini, char *line, Origin origin, Error *error) {
    char *close = line + strlen(line) - 1;
    if (*close != ']')
        return BAD_INPUT(error, origin, "a section heading stands alone on its line and ends in ']'");
    *close = '\0';
    char *kind = text_trim(line + 1), *name = kind + strcspn(kind, " \t");
    if (*name)
        *name++ = '\0';
    IniSection section = {.kind = lower_case(kind), .name = text_trim(name), .origin = origin};

    const IniSection *earlier = ini_section(ini, section.kind, section.name);
    if (earlier)
        return BAD_INPUT(error, origin, "this section repeats the one on line %d; merge them or rename one",
                         earlier->origin.line);
    if (ini->count == SECTION_LIMIT)
        return BAD_INPUT(error, origin, "a file holds at most %d sections", SECTION_LIMIT);
    *APPEND(arena, *ini) = section;
    return true;
}

static bool add_entry(Arena *arena, IniSection *section, char *line, Origin origin, Error *error) {
    char *equals = strchr(line, '=');
    if (!equals || equals == line)
        return BAD_INPUT(error, origin, "expected 'key = value' or '[section]', not '%.80s'", line);
    *equals = '\0';
    IniEntry entry = {lower_case(text_trim(line)), unquoted(text_trim(equals + 1)), origin, NULL};
    if (!section)
        return BAD_INPUT(error, origin, "'%.80s' needs a [section] heading above it", entry.key);

    const IniEntry *earlier = ini_entry(section, entry.key);
    if (earlier)
        return BAD_INPUT(error, origin, "'%s' is already set on line %d; keep one", entry.key,
                         earlier->origin.line);
    if (section->entries.count == ENTRY_LIMIT)
        return BAD_INPUT(error, origin, "a section holds at most %d keys", ENTRY_LIMIT);
    *APPEND(arena, section->entries) = entry;
    return true;
}

// A list that ends in a comma goes on in the next line, unless that is a key or a heading.
static bool continues_list(const IniEntry *entry, const char *line) {
    size_t length = entry ? strlen(entry->value) : 0;
    return length && entry->value[length - 1] == ',' && line[0] != '[' && !strchr(line, '=');
}

// Lines lie in order in one piece of memory, so the next can move up behind the value.
static void join_line(IniEntry *entry, const char *line) {
    char *end = strchr(entry->value, '\0');
    *end = ' ';
    memmove(end + 1, line, strlen(line) + 1);
}

// Once a value is whole. One that was in quotes stays as it is.
static void drop_last_comma(IniEntry *entry) {
    char *value = (char *)entry->value;
    if (text_ends_with(value, ",") && value[-1] != '"') {
        value[strlen(value) - 1] = '\0';
        text_trim(value);
    }
}

bool ini_parse(Arena *arena, const char *file, char *text, Ini *ini, Error *error) {
    *ini = (Ini){0};
    Origin origin = {file, 0};
    for (char *line; (line = text_next_line(&text));) {
        origin.line++;
        line = without_comment(line);
        if (!*line)
            continue;
        if (!text_is_utf8(line))
            return BAD_INPUT(error, origin, "this line is not UTF-8; save the file as UTF-8");

        IniSection *section = ini->count ? &ini->items[ini->count - 1] : NULL;
        int entries = section ? section->entries.count : 0;
        IniEntry *last = entries ? &section->entries.items[entries - 1] : NULL;
        if (continues_list(last, line))
            join_line(last, line);
        else if (!(line[0] == '[' ? add_section(arena, ini, line, origin, error)
                                  : add_entry(arena, section, line, origin, error)))
            return false;
    }
    EACH(section, *ini)
        EACH(entry, section->entries)
            drop_last_comma(entry);
    return true;
}

bool ini_read(Arena *arena, const char *path, Origin named_at, Ini *ini, Error *error) {
    char *text;
    return text_read(arena, path, named_at, &text, error) && ini_parse(arena, path, text, ini, error);
}

bool ini_parse_override(Arena *arena, const char *text, IniSection *override, Error *error) {
    Origin origin = {arena_printf(arena, "--set %s", text), 0};
    char *kind = arena_copy(arena, text, strlen(text));
    char *key = memrchr(kind, '.', strcspn(kind, "="));
    if (!key || !strchr(key, '=') || key[1] == '=' || !text_is_utf8(text))
        return BAD_INPUT(error, origin, "expected SECTION.KEY=VALUE, such as mix.cycles=100000");
    *key++ = '\0';
    char *name = kind + strcspn(kind, ". ");
    if (*name)
        *name++ = '\0';
    *override = (IniSection){.kind = lower_case(text_trim(kind)), .name = text_trim(name), .origin = origin};
    if (!add_entry(arena, override, key, origin, error))
        return false;
    drop_last_comma(override->entries.items);
    return true;
}

void ini_merge(Arena *arena, Ini *ini, const IniSection *override) {
    IniSection *section = ini_section(ini, override->kind, override->name);
    if (!section) {
        section = APPEND(arena, *ini);
        *section = (IniSection){.kind = override->kind, .name = override->name, .origin = override->origin};
    }
    EACH(entry, override->entries) {
        IniEntry *old = ini_entry(section, entry->key);
        *(old ? old : APPEND(arena, section->entries)) = *entry;
    }
}

IniSection *ini_section(const Ini *ini, const char *kind, const char *name) {
    EACH(section, *ini)
        if (strcmp(section->kind, kind) == 0 && strcmp(section->name, name) == 0)
            return section;
    return NULL;
}

IniEntry *ini_entry(const IniSection *section, const char *key) {
    EACH(entry, section->entries)
        if (strcmp(entry->key, key) == 0)
            return entry;
    return NULL;
}

bool ini_require(const IniSection *section, const char *key, const IniEntry **entry, Error *error) {
    *entry = ini_entry(section, key);
    if (!*entry)
        return BAD_INPUT(error, section->origin, "[%s%s%s] needs a line '%s = ...'", section->kind,
                         *section->name ? " " : "", section->name, key);
    if (!*(*entry)->value)
        return BAD_INPUT(error, (*entry)->origin, "'%s' needs a value", key);
    return true;
}

static const char *as_yes_or_no(const char *word) {
    static const char *const WORDS[] = {"false", "true", "off", "on", "0", "1"};
    for (int i = 0; i < COUNT_OF(WORDS); i++)
        if (strcasecmp(word, WORDS[i]) == 0)
            return i % 2 ? "yes" : "no";
    return word;
}

bool ini_choose(const char *word, const char *const *choices, const char *what, Origin origin, int *choice,
                Error *error) {
    Nearest nearest = {.word = word};
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(word, choices[i]) == 0 || strcmp(as_yes_or_no(word), choices[i]) == 0) {
            *choice = i;
            return true;
        }
        nearest_offer(&nearest, choices[i]);
    }
    nearest_report(&nearest, what, origin, error);
    for (int i = 0; choices[i]; i++)
        error_append(error, "%s%s%s", i ? ", " : " (of ", choices[i], choices[i + 1] ? "" : ")");
    return false;
}

bool ini_check_keys(const IniSection *section, const char *const *keys, Error *error) {
    int place;
    EACH(entry, section->entries)
        if (!ini_choose(entry->key, keys, "key", entry->origin, &place, error))
            return false;
    return true;
}
