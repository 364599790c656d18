// Reads an experiment's file.
#include "base/system/path.h"
#include "base/text/expression.h"
#include "base/text/nearest.h"
#include "validate/experiment/experiment.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_REPEATS = 5, NUMBER_LIMIT = 9999 };

typedef enum {
    SECTION_EXPERIMENT,
    SECTION_TABLE,
    SECTION_FINDING,
    SECTION_CASE,
    SECTION_SETTING,
    SECTION_COLUMNS
} SectionKind;
static const char *const SECTIONS[] = {"experiment", "table", "finding", "case", "setting", "columns", NULL};

typedef struct {
    Experiment *e;
    Arena *arena;
    const char *folder; // of the workloads
    bool has_survey;
    Error *error;
} Reader;

static bool find_subject(Reader *r, const char *name, Origin origin, int *index) {
    for (*index = 0; *index < r->e->subjects.count; ++*index)
        if (strcmp(r->e->subjects.items[*index].name, name) == 0)
            return true;
    const char *path =
        path_beside(r->arena, origin.file, arena_printf(r->arena, "%s/%s.wl", r->folder, name));
    *APPEND(r->arena, r->e->subjects) = (Subject){.name = name, .workload = path, .origin = origin};
    return access(path, R_OK) == 0 ||
           BAD_INPUT(r->error, origin, "cannot open '%s': %s", path, strerror(errno));
}

// STATISTIC(WORKLOAD[, ROLE]), or in a survey STATISTIC(COLUMN[, TAG]).
static bool read_term(Reader *r, const char *text, Origin origin, Term *term) {
    Nearest nearest = {0};
    TextList words = split_call(r->arena, text, &nearest.word);
    if (words.count < 1 || words.count > 2)
        return BAD_INPUT(r->error, origin, "'%.200s' should be like %s", text,
                         is_survey(r->e) ? "most(COLUMN) or most(COLUMN, TAG)"
                                         : "steps(WORKLOAD) or steps(WORKLOAD, ROLE)");
    for (term->statistic = STATISTICS; term->statistic->name; term->statistic++) {
        if (strcasecmp(term->statistic->name, nearest.word) == 0)
            break;
        nearest_offer(&nearest, term->statistic->name);
    }
    term->role = words.count == 2 ? words.items[1] : NULL;
    if (!term->statistic->name)
        return UNKNOWN_NAME(&nearest, "statistic", origin, r->error);
    if (!is_survey(r->e))
        return find_subject(r, words.items[0], origin, &term->subject);
    if (term->statistic->spans_runs)
        return BAD_INPUT(r->error, origin, "'%s' is of warps, and not of cases", term->statistic->name);
    return survey_find_column(&r->e->survey, words.items[0], origin, &term->subject, r->error) &&
           survey_check_tag(&r->e->survey, term->role, origin, r->error);
}

static int find_figure(const Experiment *e, const char *name) {
    EACH(figure, e->figures)
        if (strcasecmp(figure->name, name) == 0)
            return (int)(figure - e->figures.items);
    return NO_FIGURE;
}

static bool read_table(Reader *r, const IniSection *section) {
    EACH(entry, section->entries) {
        Figure figure = {.name = entry->key, .origin = entry->origin, .table = r->e->tables.count};
        TextList terms = text_split(r->arena, entry->value, "/");
        if (!isalpha((unsigned char)*entry->key) || find_figure(r->e, entry->key) != NO_FIGURE)
            return BAD_INPUT(r->error, entry->origin,
                             "a figure needs a name of its own that starts with a letter");
        if (terms.count < 1 || terms.count > 2)
            return BAD_INPUT(r->error, entry->origin, "a figure is one statistic, or one divided by another");
        if (!read_term(r, terms.items[0], entry->origin, &figure.term) ||
            (terms.count == 2 && !read_term(r, terms.items[1], entry->origin, &figure.divisor)))
            return false;
        *APPEND(r->arena, r->e->figures) = figure;
    }
    *APPEND(r->arena, r->e->tables) = section->name;
    return section->entries.count || BAD_INPUT(r->error, section->origin, "this table has no figures");
}

// NUMBER, FIGURE or NUMBER * FIGURE.
static bool read_quantity(Reader *r, const char *text, const IniEntry *entry, Quantity *quantity) {
    *quantity = (Quantity){1, NO_FIGURE};
    TextList factors = text_split(r->arena, text, "*");
    EACH(factor, factors) {
        double number;
        if (!isalpha((unsigned char)**factor)) {
            if (!expression_real(*factor, entry, NULL, &number, r->error))
                return false;
            quantity->factor *= number;
        } else if (quantity->figure != NO_FIGURE) {
            return BAD_INPUT(r->error, entry->origin, "a figure can be multiplied only by a number");
        } else if ((quantity->figure = find_figure(r->e, *factor)) == NO_FIGURE) {
            Nearest nearest = {.word = *factor};
            EACH(figure, r->e->figures)
                nearest_offer(&nearest, figure->name);
            return UNKNOWN_NAME(&nearest, "figure", entry->origin, r->error);
        }
    }
    return factors.count || BAD_INPUT(r->error, entry->origin, "a comparison lacks one of its sides");
}

// A < B < ..., or A > B > ...
static bool read_chain(Reader *r, const char *text, const IniEntry *entry, Finding *finding) {
    bool rises = strchr(text, '<');
    TextList sides = text_split(r->arena, text, "<>");
    if (sides.count < 2 || (rises && strchr(text, '>')))
        return BAD_INPUT(r->error, entry->origin, "'%.200s' should be like A < B < C, or A > B", text);
    Quantity left, right = {0};
    for (int i = 0; i < sides.count; i++) {
        left = right;
        if (!read_quantity(r, sides.items[i], entry, &right))
            return false;
        if (i)
            *APPEND(r->arena, finding->inequalities) =
                (Inequality){.lesser = rises ? left : right,
                             .greater = rises ? right : left,
                             .text = arena_printf(r->arena, "%s %c %s", sides.items[i - 1], rises ? '<' : '>',
                                                  sides.items[i])};
    }
    return true;
}

static bool read_finding(Reader *r, const IniSection *section) {
    static const char *const KEYS[] = {"if", "then", "else", NULL};
    const IniEntry *test, *yes, *no;
    if (!ini_check_keys(section, KEYS, r->error) || !ini_require(section, "if", &test, r->error) ||
        !ini_require(section, "then", &yes, r->error) || !ini_require(section, "else", &no, r->error))
        return false;
    Finding finding = {.name = section->name,
                       .test = test->value,
                       .sentences = {no->value, "The figures do not tell.", yes->value}};
    TextList chains = text_split(r->arena, test->value, ",");
    EACH(chain, chains)
        if (!read_chain(r, *chain, test, &finding))
            return false;
    *APPEND(r->arena, r->e->findings) = finding;
    return true;
}

// A key with a dot in it overrides one of the config or the workloads. Returns the section without those.
static const IniSection *take_overrides(Reader *r, const IniSection *whole) {
    IniSection *rest = NEW(r->arena, IniSection, 1);
    *rest = (IniSection){.kind = whole->kind, .name = whole->name, .origin = whole->origin};
    EACH(entry, whole->entries)
        if (strchr(entry->key, '.'))
            *APPEND(r->arena, r->e->overrides) = arena_printf(r->arena, "%s=%s", entry->key, entry->value);
        else
            *APPEND(r->arena, rest->entries) = *entry;
    return rest;
}

static bool read_head(Reader *r, const IniSection *whole) {
    const IniSection *section = take_overrides(r, whole);
    static const char *const KEYS[] = {"number",  "title",      "question", "workloads",
                                       "repeats", "signatures", "notes",    NULL};
    const IniEntry *title, *question, *folder = ini_entry(section, "workloads"),
                                      *drawn = ini_entry(section, "signatures"),
                                      *notes = ini_entry(section, "notes");
    if (!ini_check_keys(section, KEYS, r->error) || !ini_require(section, "title", &title, r->error) ||
        !ini_require(section, "question", &question, r->error) ||
        !expression_of_key(section, "number", NULL, (Range){1, NUMBER_LIMIT}, &r->e->number, r->error) ||
        !expression_of_key(section, "repeats", NULL, (Range){r->has_survey ? 1 : 2, REPEAT_LIMIT},
                           &r->e->repeats, r->error))
        return false;
    r->e->title = title->value;
    r->e->question = question->value;
    r->folder = folder ? folder->value : ".";
    if (notes)
        r->e->survey.headings = text_split(r->arena, notes->value, ",");
    if (r->has_survey ? drawn : notes)
        return BAD_INPUT(r->error, (r->has_survey ? drawn : notes)->origin,
                         "'notes' are for an experiment with cases, and 'signatures' for one without");
    if (!drawn)
        return true;
    TextList names = text_words(r->arena, drawn->value, ",");
    EACH(name, names)
        if (!find_subject(r, *name, drawn->origin, APPEND(r->arena, r->e->drawn)))
            return false;
    return true;
}

static bool read_case(Reader *r, const IniSection *section) {
    return survey_add_case(r->arena, &r->e->survey, section, r->folder, r->error);
}

static bool read_setting(Reader *r, const IniSection *section) {
    return survey_add_setting(r->arena, &r->e->survey, section, r->error);
}

static bool read_columns(Reader *r, const IniSection *section) {
    return survey_add_columns(r->arena, &r->e->survey, section, r->error);
}

static bool read_each(Reader *r, const Ini *ini, SectionKind kind,
                      bool (*read)(Reader *, const IniSection *)) {
    int count = 0, own;
    EACH(section, *ini) {
        if (!ini_choose(section->kind, SECTIONS, "section", section->origin, &own, r->error) ||
            (own == (int)kind && !read(r, section)))
            return false;
        count += own == (int)kind;
    }
    return count ||
           BAD_INPUT(r->error, (Origin){r->e->name, 0}, "an experiment needs a [%s] section", SECTIONS[kind]);
}

bool experiment_read(const char *path, Experiment *e, Error *error) {
    *e = (Experiment){.name = path};
    Reader r = {.e = e, .arena = &e->arena, .error = error};
    Ini ini;
    if (!ini_read(r.arena, path, (Origin){0}, &ini, error))
        return false;
    EACH(section, ini)
        for (SectionKind kind = SECTION_CASE; kind <= SECTION_COLUMNS; kind++)
            r.has_survey |= strcmp(section->kind, SECTIONS[kind]) == 0;
    e->repeats = r.has_survey ? 1 : DEFAULT_REPEATS;
    if (!read_each(&r, &ini, SECTION_EXPERIMENT, read_head) ||
        (r.has_survey && (!read_each(&r, &ini, SECTION_CASE, read_case) ||
                          !read_each(&r, &ini, SECTION_SETTING, read_setting) ||
                          !read_each(&r, &ini, SECTION_COLUMNS, read_columns))) ||
        !read_each(&r, &ini, SECTION_TABLE, read_table) ||
        !read_each(&r, &ini, SECTION_FINDING, read_finding))
        return false;
    const char *file = basename(path);
    e->name = arena_copy(r.arena, file, strlen(file) - (text_ends_with(file, ".ini") ? strlen(".ini") : 0));
    return true;
}

void experiment_free(Experiment *e) {
    EACH(subject, e->subjects)
        for (int i = 0; subject->trials && i < e->repeats; i++)
            arena_free(&subject->trials[i].arena);
    arena_free(&e->arena);
}
