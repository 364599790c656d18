// The sections [case], [setting] and [columns].
#include "base/system/path.h"
#include "base/text/nearest.h"
#include "validate/experiment/survey/survey.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

TextList split_call(Arena *arena, const char *text, const char **name) {
    const char *open = strchr(text, '(');
    *name = text_trim(arena_copy(arena, text, strcspn(text, "(")));
    if (!open || !text_ends_with(text, ")"))
        return (TextList){0};
    return text_words(arena, arena_copy(arena, open + 1, strlen(open) - 2), ",");
}

// A key with a dot in it overrides one of the config or the workload.
static bool read_variant(Arena *arena, const IniSection *section, const char *const *keys, Variant *variant,
                         Error *error) {
    *variant = (Variant){.name = section->name, .origin = section->origin};
    IniSection rest = {.kind = section->kind, .name = section->name, .origin = section->origin};
    EACH(entry, section->entries)
        if (strcmp(entry->key, "policy") == 0)
            variant->policy = entry->value;
        else if (strchr(entry->key, '.'))
            *APPEND(arena, variant->overrides) = arena_printf(arena, "%s=%s", entry->key, entry->value);
        else if (keys)
            *APPEND(arena, rest.entries) = *entry;
        else
            return BAD_INPUT(error, entry->origin, "write a setting as SECTION.KEY = VALUE");
    if (!*section->name)
        return BAD_INPUT(error, section->origin, "this section needs a name, as in [%s mine]", section->kind);
    return !keys || ini_check_keys(&rest, keys, error);
}

bool survey_add_case(Arena *arena, Survey *survey, const IniSection *section, const char *folder,
                     Error *error) {
    static const char *const KEYS[] = {"workload", "notes", NULL};
    const IniEntry *workload = ini_entry(section, "workload"), *notes = ini_entry(section, "notes");
    Variant *c = APPEND(arena, survey->cases);
    if (!read_variant(arena, section, KEYS, c, error))
        return false;
    if (notes)
        c->notes = text_split(arena, notes->value, ",");
    if (c->notes.count != survey->headings.count)
        return BAD_INPUT(error, notes ? notes->origin : section->origin,
                         "this case has %d notes, and the experiment's 'notes' has %d headings",
                         c->notes.count, survey->headings.count);
    c->workload = path_beside(arena, section->origin.file,
                              arena_printf(arena, "%s/%s.wl", folder, workload ? workload->value : c->name));
    return access(c->workload, R_OK) == 0 || BAD_INPUT(error, workload ? workload->origin : section->origin,
                                                       "cannot open '%s': %s", c->workload, strerror(errno));
}

bool survey_add_setting(Arena *arena, Survey *survey, const IniSection *section, Error *error) {
    return read_variant(arena, section, NULL, APPEND(arena, survey->settings), error);
}

// PATH(SETTING).
static bool add_reading(Arena *arena, Survey *survey, const char *text, Origin origin, int *index,
                        Error *error) {
    Reading reading = {.origin = origin};
    TextList words = split_call(arena, text, &reading.path);
    if (words.count != 1)
        return BAD_INPUT(error, origin, "'%.200s' should be like cycles(SETTING)", text);
    Nearest nearest = {.word = words.items[0]};
    EACH(setting, survey->settings) {
        nearest_offer(&nearest, setting->name);
        if (strcasecmp(setting->name, nearest.word) != 0)
            continue;
        reading.setting = (int)(setting - survey->settings.items);
        *index = survey->readings.count;
        *APPEND(arena, survey->readings) = reading;
        return true;
    }
    return UNKNOWN_NAME(&nearest, "setting", origin, error);
}

bool survey_add_columns(Arena *arena, Survey *survey, const IniSection *section, Error *error) {
    EACH(entry, section->entries) {
        SurveyColumn column = {.name = entry->key, .panel = survey->panels.count, .divisor = NO_READING};
        TextList terms = text_split(arena, entry->value, "/");
        if (survey_find_column(survey, entry->key, entry->origin, &(int){0}, &(Error){0}))
            return BAD_INPUT(error, entry->origin, "a column needs a name of its own");
        if (terms.count < 1 || terms.count > 2)
            return BAD_INPUT(error, entry->origin,
                             "a column is one number of a result, or one divided by another");
        if (!add_reading(arena, survey, terms.items[0], entry->origin, &column.reading, error) ||
            (terms.count == 2 &&
             !add_reading(arena, survey, terms.items[1], entry->origin, &column.divisor, error)))
            return false;
        *APPEND(arena, survey->columns) = column;
    }
    *APPEND(arena, survey->panels) = section->name;
    return section->entries.count || BAD_INPUT(error, section->origin, "this section has no columns");
}

bool survey_find_column(const Survey *survey, const char *name, Origin origin, int *column, Error *error) {
    Nearest nearest = {.word = name};
    for (*column = 0; *column < survey->columns.count; ++*column) {
        if (strcasecmp(survey->columns.items[*column].name, name) == 0)
            return true;
        nearest_offer(&nearest, survey->columns.items[*column].name);
    }
    return UNKNOWN_NAME(&nearest, "column", origin, error);
}

bool case_has_tag(const Variant *c, const char *tag) {
    if (!tag || strcasecmp(c->name, tag) == 0)
        return true;
    EACH(note, c->notes)
        if (strcasecmp(*note, tag) == 0)
            return true;
    return false;
}

bool survey_check_tag(const Survey *survey, const char *tag, Origin origin, Error *error) {
    Nearest nearest = {.word = tag};
    EACH(c, survey->cases) {
        if (case_has_tag(c, tag))
            return true;
        nearest_offer(&nearest, c->name);
        EACH(note, c->notes)
            nearest_offer(&nearest, *note);
    }
    return UNKNOWN_NAME(&nearest, "case or note", origin, error);
}
