// The part of an experiment that runs each of some cases under each of some settings, and makes a table of
// their results: a row for each case, and columns that are taken from the results' JSON.
#ifndef VALIDATE_EXPERIMENT_SURVEY_SURVEY_H
#define VALIDATE_EXPERIMENT_SURVEY_SURVEY_H

#include "base/text/ini.h"
#include "front/setup.h"
#include "report/plot.h"
#include "validate/experiment/batch.h"

#include <jansson.h>

// A case, or a setting.
typedef struct {
    const char *name;
    Origin origin;
    TextList overrides;   // as --set takes them
    const char *policy;   // or NULL
    const char *workload; // of a case
    TextList notes;       // of a case; one under each heading
} Variant;

// A number in the result of a run under one setting.
typedef struct {
    const char *path;
    int setting;
    Origin origin;
} Reading;

enum { NO_READING = -1, ALL_RUNS = -1 };

typedef struct {
    const char *name;
    int panel;
    int reading, divisor;
} SurveyColumn;

typedef struct {
    LIST(Variant) cases, settings;
    TextList headings; // of the notes
    TextList panels;   // their titles
    LIST(Reading) readings;
    LIST(SurveyColumn) columns;
    int repeats;
    double *values; // by case, repeat and reading
} Survey;

// read.c
// `folder` is that of the workloads, as the file names it. The headings must be there, and the settings
// come before the columns.
bool survey_add_case(Arena *arena, Survey *survey, const IniSection *section, const char *folder,
                     Error *error);
bool survey_add_setting(Arena *arena, Survey *survey, const IniSection *section, Error *error);
bool survey_add_columns(Arena *arena, Survey *survey, const IniSection *section, Error *error);
bool survey_find_column(const Survey *survey, const char *name, Origin origin, int *column, Error *error);
// A tag picks the cases that have it as their name or as a note. NULL picks all.
bool case_has_tag(const Variant *c, const char *tag);
bool survey_check_tag(const Survey *survey, const char *tag, Origin origin, Error *error);
// Cuts NAME(A, B, ...) up. There are no arguments if `text` has another form.
TextList split_call(Arena *arena, const char *text, const char **name);

// run.c
bool survey_run(Arena *arena, Survey *survey, const Batch *batch, TextList *warnings, Error *error);
// In one repeat, or the mean of ALL_RUNS.
double survey_cell(const Survey *survey, const Variant *c, const SurveyColumn *column, int repeat);

// show.c
void survey_print(const Survey *survey, FILE *out);
json_t *survey_json(const Survey *survey);
void survey_draw(Arena *arena, const Survey *survey, Plot *plot);

#endif
