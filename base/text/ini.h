// INI files, with the origin of every entry. inih cannot serve here: it cuts section names at 49 bytes,
// shorter than mangled kernel names, and does not report empty sections or repeated keys.
#ifndef BASE_TEXT_INI_H
#define BASE_TEXT_INI_H

#include "base/text/text.h"

typedef struct {
    const char *key; // in lower case
    const char *value;
    Origin origin;
    const char *why_idle; // its reader sets this if the entry can have no effect
} IniEntry;

// `[kind]` or `[kind name]`.
typedef struct {
    const char *kind; // in lower case
    const char *name; // as written, or ""
    Origin origin;
    LIST(IniEntry) entries;
} IniSection;

typedef LIST(IniSection) Ini;

// Cuts up `text` in place.
bool ini_parse(Arena *arena, const char *file, char *text, Ini *ini, Error *error);
bool ini_read(Arena *arena, const char *path, Origin named_at, Ini *ini, Error *error);

// Reads `KIND[.NAME].KEY=VALUE` as a section with one entry.
bool ini_parse_override(Arena *arena, const char *text, IniSection *override, Error *error);
// Replaces or adds the entries of `override`, and its section if that is new.
void ini_merge(Arena *arena, Ini *ini, const IniSection *override);

IniSection *ini_section(const Ini *ini, const char *kind, const char *name);
IniEntry *ini_entry(const IniSection *section, const char *key);
bool ini_require(const IniSection *section, const char *key, const IniEntry **entry, Error *error);
// Refuses any key that is not in `keys`, which ends in NULL.
bool ini_check_keys(const IniSection *section, const char *const *keys, Error *error);
extern const char *const NO_YES[];

// The place of `word` in `choices`, which ends in NULL, whatever its letters' case. true, on and 1 stand for
// yes, and false, off and 0 for no.
bool ini_choose(const char *word, const char *const *choices, const char *what, Origin origin, int *choice,
                Error *error);

#endif
