// Simulates each case under each setting, and keeps the numbers that the columns ask for.
#include "base/text/json.h"
#include "base/text/nearest.h"
#include "report/report.h"
#include "validate/experiment/survey/survey.h"

#include <math.h>
#include <string.h>

typedef struct {
    Arena arena;
    TextList warnings;
    bool failed;
    Error error;
} Run;

typedef struct {
    Survey *survey;
    const Setup *setup;
    Run *runs; // by case, setting and repeat
} Work;

static double *values_of(const Survey *survey, const Variant *c, int repeat) {
    return survey->values + ((c - survey->cases.items) * survey->repeats + repeat) * survey->readings.count;
}

// A list's item goes by its place, or by its "name".
static json_t *member(json_t *parent, const char *name, Nearest *nearest) {
    const char *key;
    size_t place;
    json_t *child;
    json_object_foreach(parent, key, child)
        nearest_offer(nearest, key);
    json_array_foreach(parent, place, child) {
        char number[32];
        snprintf(number, sizeof number, "%zu", place);
        key = json_text_at(child, "name");
        if (strcmp(number, name) == 0 || (key && strcmp(key, name) == 0))
            return child;
        if (key)
            nearest_offer(nearest, key);
    }
    return json_object_get(parent, name);
}

// Dots divide the path, but the last key may hold some, as the metrics' names do.
static bool take_reading(Run *run, json_t *value, const Reading *reading, double *number) {
    for (const char *rest = reading->path; *rest; rest += *rest == '.') {
        size_t length = json_object_get(value, rest) ? strlen(rest) : strcspn(rest, ".");
        Nearest nearest = {.word = arena_copy(&run->arena, rest, length)};
        if (!(value = member(value, nearest.word, &nearest)))
            return UNKNOWN_NAME(&nearest, "key of the result", reading->origin, &run->error);
        rest += length;
    }
    *number = json_is_number(value) ? json_number_value(value) : NAN;
    return json_is_number(value) || json_is_null(value) ||
           BAD_INPUT(&run->error, reading->origin, "the result's '%.200s' is not a number", reading->path);
}

static bool take_readings(Run *run, const Survey *survey, int setting, const Result *result, double *values) {
    json_t *root = result_json(result);
    bool found = true;
    EACH(reading, survey->readings)
        if (found && reading->setting == setting)
            found = take_reading(run, root, reading, &values[reading - survey->readings.items]);
    json_decref(root);
    return found;
}

static bool simulate_one(void *context, int index) {
    const Work *work = context;
    const Survey *survey = work->survey;
    Run *run = &work->runs[index];
    int repeat = index % survey->repeats, setting = index / survey->repeats % survey->settings.count;
    const Variant *c = &survey->cases.items[index / survey->repeats / survey->settings.count];
    const TextList *lists[] = {&work->setup->settings, &c->overrides,
                               &survey->settings.items[setting].overrides};
    Setup setup = *work->setup;
    setup.seed += (uint64_t)repeat;
    const char *policy = survey->settings.items[setting].policy;
    setup.policy = policy ? policy : c->policy ? c->policy : setup.policy;
    setup.settings = (TextList){0};
    for (int i = 0; i < COUNT_OF(lists); i++)
        EACH(override, *lists[i])
            *APPEND(&run->arena, setup.settings) = *override;
    Wsim *sim;
    run->failed = !setup_run(&setup, c->workload, &sim, &run->error) ||
                  !take_readings(run, survey, setting, wsim_result(sim), values_of(survey, c, repeat));
    if (run->failed)
        error_append(&run->error, "\n%s:%d: in case '%.200s' with setting '%.200s'", c->origin.file,
                     c->origin.line, c->name, survey->settings.items[setting].name);
    EACH(warning, wsim_result(sim)->warnings)
        text_add_once(&run->arena, &run->warnings, *warning);
    wsim_destroy(sim);
    return !run->failed;
}

bool survey_run(Arena *arena, Survey *survey, const Batch *batch, TextList *warnings, Error *error) {
    int64_t rows = (int64_t)survey->cases.count * survey->repeats, count = rows * survey->settings.count;
    if (count > SIMULATION_LIMIT)
        return BAD_INPUT(error, survey->cases.items->origin, "an experiment makes at most %d simulations",
                         SIMULATION_LIMIT);
    Work work = {survey, batch->setup, NEW(arena, Run, count)};
    survey->values = NEW(arena, double, rows * survey->readings.count);
    batch_run(batch, (int)count, simulate_one, &work);
    bool failed = false;
    for (Run *run = work.runs; run < work.runs + count; run++) {
        if (run->failed && !failed)
            *error = run->error;
        failed |= run->failed;
        EACH(warning, run->warnings)
            text_add_once(arena, warnings, *warning);
        arena_free(&run->arena);
    }
    return !failed;
}

double survey_cell(const Survey *survey, const Variant *c, const SurveyColumn *column, int repeat) {
    int first = repeat == ALL_RUNS ? 0 : repeat, count = repeat == ALL_RUNS ? survey->repeats : 1;
    double sum = 0;
    for (int i = first; i < first + count; i++) {
        const double *values = values_of(survey, c, i);
        sum += values[column->reading] / (column->divisor == NO_READING ? 1 : values[column->divisor]);
    }
    return isfinite(sum) ? sum / count : NAN;
}
