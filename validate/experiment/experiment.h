// An experiment, as a file in workloads/experiments/ defines it: figures that are worked out from progress
// signatures, and findings that are worked out from the figures. Both are taken of the simulator, and of the
// GPU's records where there are any. In an experiment with a survey, the figures come from its table instead,
// and the findings are claims about the simulator alone.
#ifndef VALIDATE_EXPERIMENT_EXPERIMENT_H
#define VALIDATE_EXPERIMENT_EXPERIMENT_H

#include "front/setup.h"
#include "report/gallery.h"
#include "report/plot.h"
#include "validate/compare/signature.h"
#include "validate/experiment/survey/survey.h"

enum { REPEAT_LIMIT = 1000 };
#define CONFIDENCE 0.95

typedef enum { SIMULATED, MEASURED, SIDE_COUNT } Side;

// One simulation.
typedef struct {
    Arena arena;
    Signature signature;
    TextList warnings;
    bool failed;
    Error error;
} Trial;

// A workload that the figures are of.
typedef struct {
    const char *name, *workload;
    Origin origin;
    Trial *trials;                                      // one for each repeat
    double *steps[SIDE_COUNT], *deviations[SIDE_COUNT]; // by warp, over runs; NULL without a record
} Subject;

typedef struct {
    const double *steps, *deviations;
    size_t count;
} Warps;

typedef struct {
    const char *name;
    double (*of)(Warps warps);
    bool spans_runs; // so one run has no value of its own
} Statistic;

extern const Statistic STATISTICS[]; // ends in a NULL name

typedef struct {
    const Statistic *statistic; // NULL for an absent term
    int subject;                // or a survey's column
    const char *role;           // or a tag of a survey's cases; NULL for all
} Term;

typedef struct {
    const char *name;
    Origin origin;
    int table;
    Term term, divisor;
    double value[SIDE_COUNT]; // NaN where there is none
    double margin;            // half the simulated value's confidence interval, or NaN
} Figure;

// From worst to best, so that the answer to several questions together is the least.
typedef enum { ANSWER_NO, ANSWER_UNKNOWN, ANSWER_YES, ANSWER_COUNT } Answer;

enum { NO_FIGURE = -1 };

// A number, or a multiple of a figure.
typedef struct {
    double factor;
    int figure;
} Quantity;

typedef struct {
    Quantity lesser, greater;
    const char *text;
    Answer answer[SIDE_COUNT];
} Inequality;

typedef struct {
    const char *name, *test;
    LIST(Inequality) inequalities; // the answer is yes when all hold
    const char *sentences[ANSWER_COUNT];
    Answer answer[SIDE_COUNT];
} Finding;

typedef struct {
    Arena arena;
    const char *name, *title, *question;
    int number, repeats;
    TextList overrides; // for every run, each SECTION.KEY=VALUE
    LIST(Subject) subjects;
    Survey survey;
    TextList tables; // their titles
    LIST(Figure) figures;
    LIST(Finding) findings;
    LIST(int) drawn; // subjects whose signatures are plotted
    const char *gpu[SIDE_COUNT], *policy;
    TextList warnings;
} Experiment;

static inline bool is_survey(const Experiment *e) {
    return e->survey.cases.count;
}

// read.c
// The caller frees the experiment, even after a failure.
bool experiment_read(const char *path, Experiment *experiment, Error *error);
void experiment_free(Experiment *experiment);

// run.c
// Repeat r takes the setup's seed plus r.
bool experiment_run(Experiment *experiment, const Batch *batch, Error *error);
// Half the confidence interval of the mean of `count` values with this standard deviation.
double confidence_margin(double deviation, int count);
// No when a finding is not the GPU's, and unknown when none could be compared.
Answer experiment_agrees(const Experiment *experiment);
// No when a claim does not hold, and unknown for an experiment that makes none.
Answer experiment_holds(const Experiment *experiment);

// print.c
void experiment_print(const Experiment *experiment, FILE *out);
json_t *experiment_json(const Experiment *experiment);

// draw.c
bool experiment_draw(const Experiment *experiment, Gallery *gallery, Error *error);

#endif
