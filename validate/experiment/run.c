// Simulates an experiment's workloads, reads their records, and works out its figures and findings.
#include "base/text/json.h"
#include "base/text/nearest.h"
#include "validate/compare/record.h"
#include "validate/experiment/experiment.h"

#include <assert.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Experiment *experiment;
    const Setup *setup;
} Work;

static bool run_trial(void *context, int index) {
    const Work *work = context;
    int repeat = index % work->experiment->repeats;
    const Subject *subject = &work->experiment->subjects.items[index / work->experiment->repeats];
    Trial *trial = &subject->trials[repeat];
    Setup setup = *work->setup;
    setup.seed += (uint64_t)repeat;
    Wsim *sim;
    trial->failed = !setup_run(&setup, subject->workload, &sim, &trial->error) ||
                    !(has_signature(wsim_result(sim)->workload) ||
                      BAD_INPUT(&trial->error, subject->origin, "'%s' is no mix, and no launch of the probe",
                                subject->workload));
    if (!trial->failed)
        trial->signature = signature_of(&trial->arena, wsim_result(sim));
    EACH(warning, wsim_result(sim)->warnings)
        text_add_once(&trial->arena, &trial->warnings, *warning);
    wsim_destroy(sim);
    return !trial->failed;
}

static bool gather_trials(Experiment *e, Subject *subject, Error *error) {
    for (const Trial *trial = subject->trials; trial < subject->trials + e->repeats; trial++)
        if (trial->failed) {
            *error = trial->error;
            return false;
        }
    EACH(warning, subject->trials->warnings)
        *APPEND(&e->arena, e->warnings) = *warning;
    int warps = subject->trials->signature.warps;
    double *runs = NEW(&e->arena, double, e->repeats);
    subject->steps[SIMULATED] = NEW(&e->arena, double, warps);
    subject->deviations[SIMULATED] = NEW(&e->arena, double, warps);
    for (int warp = 0; warp < warps; warp++) {
        for (int i = 0; i < e->repeats; i++)
            runs[i] = subject->trials[i].signature.steps[warp];
        subject->steps[SIMULATED][warp] = gsl_stats_mean(runs, 1, (size_t)e->repeats);
        subject->deviations[SIMULATED][warp] = gsl_stats_sd(runs, 1, (size_t)e->repeats);
    }
    return true;
}

static bool read_record(Experiment *e, Subject *subject, Error *error) {
    Origin origin = {arena_printf(&e->arena, "%s" RECORD_SUFFIX, case_stem(&e->arena, subject->workload)), 0};
    if (access(origin.file, F_OK) != 0)
        return true;
    const Signature *signature = &subject->trials->signature;
    json_t *record;
    bool done = record_read(origin.file, &record, error) &&
                signature_measured(&e->arena, signature, record, "progress", origin,
                                   &subject->steps[MEASURED], error) &&
                (!json_object_get(record, "progress_sd") ||
                 signature_measured(&e->arena, signature, record, "progress_sd", origin,
                                    &subject->deviations[MEASURED], error));
    const char *gpu = json_text_at(record, "gpu");
    if (gpu)
        e->gpu[MEASURED] = arena_copy(&e->arena, gpu, strcspn(gpu, ","));
    json_decref(record);
    return done;
}

static bool check_role(const Experiment *e, const Term *term, Origin origin, Error *error) {
    if (!term->role || is_survey(e))
        return true;
    assert(e->subjects.items);
    const Subject *subject = &e->subjects.items[term->subject];
    Nearest nearest = {.word = term->role};
    EACH(role, subject->trials->signature.roles) {
        if (strcasecmp(*role, term->role) == 0)
            return true;
        nearest_offer(&nearest, *role);
    }
    return BAD_INPUT(error, origin, "'%s' has no role '%.200s'; the nearest is '%s'", subject->name,
                     term->role, nearest.best);
}

static double survey_term(const Survey *survey, const Term *term, int run) {
    Arena arena = {0};
    LIST(double) cells = {0};
    EACH(c, survey->cases)
        if (case_has_tag(c, term->role))
            *APPEND(&arena, cells) = survey_cell(survey, c, &survey->columns.items[term->subject], run);
    double value = term->statistic->of((Warps){.steps = cells.items, .count = (size_t)cells.count});
    arena_free(&arena);
    return value;
}

static double term_value(const Experiment *e, const Term *term, Side side, int run) {
    if (!term->statistic)
        return 1;
    if (is_survey(e))
        return side == SIMULATED ? survey_term(&e->survey, term, run) : NAN;
    const Subject *subject = &e->subjects.items[term->subject];
    const Signature *s = &subject->trials->signature;
    const double *steps = run == ALL_RUNS ? subject->steps[side] : subject->trials[run].signature.steps;
    const double *deviations = run == ALL_RUNS ? subject->deviations[side] : NULL;
    if (!steps || (term->statistic->spans_runs && !deviations))
        return NAN;
    Arena arena = {0};
    double *own_steps = NEW(&arena, double, s->warps), *own_deviations = NEW(&arena, double, s->warps);
    size_t count = 0;
    for (int warp = 0; warp < s->warps; warp++)
        if (!term->role || strcasecmp(term->role, s->roles.items[s->role_of[warp]]) == 0) {
            own_steps[count] = steps[warp];
            own_deviations[count++] = deviations ? deviations[warp] : 0;
        }
    double value = term->statistic->of((Warps){own_steps, own_deviations, count});
    arena_free(&arena);
    return value;
}

static double figure_value(const Experiment *e, const Figure *figure, Side side, int run) {
    return term_value(e, &figure->term, side, run) / term_value(e, &figure->divisor, side, run);
}

double confidence_margin(double deviation, int count) {
    return gsl_cdf_tdist_Pinv((1 + CONFIDENCE) / 2, count - 1) * deviation / sqrt(count);
}

// Where each run has a value of its own, the figure is their mean.
static void work_out_figure(Experiment *e, Figure *figure) {
    double *runs = NEW(&e->arena, double, e->repeats);
    for (int run = 0; run < e->repeats; run++)
        runs[run] = figure_value(e, figure, SIMULATED, run);
    double mean = gsl_stats_mean(runs, 1, (size_t)e->repeats);
    figure->value[SIMULATED] = isfinite(mean) ? mean : figure_value(e, figure, SIMULATED, ALL_RUNS);
    figure->value[MEASURED] = figure_value(e, figure, MEASURED, ALL_RUNS);
    figure->margin =
        e->repeats == 1 ? NAN : confidence_margin(gsl_stats_sd(runs, 1, (size_t)e->repeats), e->repeats);
}

static double quantity_value(const Experiment *e, Quantity quantity, Side side) {
    return quantity.factor *
           (quantity.figure == NO_FIGURE ? 1 : e->figures.items[quantity.figure].value[side]);
}

static Answer answer(const Experiment *e, const Finding *finding, Side side) {
    Answer all = ANSWER_YES;
    EACH(inequality, finding->inequalities) {
        double lesser = quantity_value(e, inequality->lesser, side),
               greater = quantity_value(e, inequality->greater, side);
        inequality->answer[side] = lesser < greater    ? ANSWER_YES
                                   : lesser >= greater ? ANSWER_NO
                                                       : ANSWER_UNKNOWN;
        all = MIN(all, inequality->answer[side]);
    }
    return all;
}

static bool run_subjects(Experiment *e, const Batch *batch, Error *error) {
    EACH(subject, e->subjects)
        subject->trials = NEW(&e->arena, Trial, e->repeats);
    batch_run(batch, e->subjects.count * e->repeats, run_trial, &(Work){e, batch->setup});
    EACH(subject, e->subjects)
        if (!gather_trials(e, subject, error) || !read_record(e, subject, error))
            return false;
    return true;
}

// The command line has the last word.
static const Batch *with_overrides(Experiment *e, const Batch *given) {
    Batch *batch = NEW(&e->arena, Batch, 1);
    Setup *setup = NEW(&e->arena, Setup, 1);
    *setup = *given->setup;
    setup->settings = (TextList){0};
    EACH(setting, e->overrides)
        *APPEND(&e->arena, setup->settings) = *setting;
    EACH(setting, given->setup->settings)
        *APPEND(&e->arena, setup->settings) = *setting;
    *batch = *given;
    batch->setup = setup;
    return batch;
}

bool experiment_run(Experiment *e, const Batch *given, Error *error) {
    const Batch *batch = with_overrides(e, given);
    Config config;
    if (!setup_check(&e->arena, batch->setup, &config, error))
        return false;
    e->gpu[SIMULATED] = config.gpu.name;
    e->policy = config.policy->name;
    e->survey.repeats = e->repeats;
    if (!(is_survey(e) ? survey_run(&e->arena, &e->survey, batch, &e->warnings, error)
                       : run_subjects(e, batch, error)))
        return false;
    EACH(figure, e->figures) {
        if (!check_role(e, &figure->term, figure->origin, error) ||
            !check_role(e, &figure->divisor, figure->origin, error))
            return false;
        work_out_figure(e, figure);
    }
    EACH(finding, e->findings)
        for (Side side = 0; side < SIDE_COUNT; side++)
            finding->answer[side] =
                side == MEASURED && is_survey(e) ? ANSWER_UNKNOWN : answer(e, finding, side);
    return true;
}

Answer experiment_agrees(const Experiment *e) {
    Answer agrees = ANSWER_UNKNOWN;
    EACH(finding, e->findings) {
        if (finding->answer[MEASURED] == ANSWER_UNKNOWN)
            continue;
        if (finding->answer[MEASURED] != finding->answer[SIMULATED])
            return ANSWER_NO;
        agrees = ANSWER_YES;
    }
    return agrees;
}

Answer experiment_holds(const Experiment *e) {
    if (!is_survey(e))
        return ANSWER_UNKNOWN;
    EACH(finding, e->findings)
        if (finding->answer[SIMULATED] != ANSWER_YES)
            return ANSWER_NO;
    return ANSWER_YES;
}
