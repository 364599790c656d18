// An experiment's outcome, as text and as JSON.
#include "base/text/json.h"
#include "report/format.h"
#include "report/report.h"
#include "validate/experiment/experiment.h"

#include <math.h>

static void print_line(const char *before, const char *text, FILE *out) {
    fputs(before, out);
    print_name(out, text, 0);
    fputc('\n', out);
}

// With no more decimals than suit the value.
static Word margin_of(const Figure *f) {
    Word word = {""};
    if (!isnan(f->margin))
        snprintf(word.text, sizeof word.text, "%.*f", fabs(f->value[SIMULATED]) < 10 ? 3 : 1, f->margin);
    return word;
}

static void print_tables(const Experiment *e, FILE *out) {
    int width = 0, table = -1;
    EACH(f, e->figures)
        width = MAX(width, name_width(f->name));
    EACH(f, e->figures) {
        if (f->table != table) {
            print_line("\n", e->tables.items[table = f->table], out);
            if (!is_survey(e))
                fprintf(out, "  %*s %11s %10s %11s\n", width, "", "simulated", "", "measured");
        }
        fputs("  ", out);
        print_name(out, f->name, width);
        if (is_survey(e))
            fprintf(out, " %11s%s%s\n", figure(f->value[SIMULATED]).text, isnan(f->margin) ? "" : " ± ",
                    margin_of(f).text);
        else
            fprintf(out, " %11s %s %-8s %11s\n", figure(f->value[SIMULATED]).text,
                    isnan(f->margin) ? " " : "±", margin_of(f).text, figure(f->value[MEASURED]).text);
    }
}

static void print_finding(const Finding *f, FILE *out) {
    bool is_compared = f->answer[MEASURED] != ANSWER_UNKNOWN,
         agrees = f->answer[MEASURED] == f->answer[SIMULATED];
    print_line(!is_compared ? "  "
               : agrees     ? "  as measured  "
                            : "  DIFFERS      ",
               f->sentences[f->answer[SIMULATED]], out);
    if (!is_compared || agrees)
        return;
    print_line("               The GPU: ", f->sentences[f->answer[MEASURED]], out);
    EACH(inequality, f->inequalities)
        if (inequality->answer[SIMULATED] != inequality->answer[MEASURED])
            print_line(inequality->answer[MEASURED] == ANSWER_YES ? "               True only as measured: "
                                                                  : "               Not true as measured: ",
                       inequality->text, out);
}

static void print_claim(const Finding *f, FILE *out) {
    print_line(f->answer[SIMULATED] == ANSWER_YES ? "  holds  " : "  FAILS  ",
               f->sentences[f->answer[SIMULATED]], out);
    EACH(inequality, f->inequalities)
        if (inequality->answer[SIMULATED] != ANSWER_YES)
            print_line("         Not true: ", inequality->text, out);
}

void experiment_print(const Experiment *e, FILE *out) {
    if (e->number)
        fprintf(out, "%d. ", e->number);
    print_line("", e->title, out);
    print_line("", e->question, out);
    print_line("\nSimulated: ", e->gpu[SIMULATED], out);
    if (e->repeats == 1)
        fprintf(out, "           policy %s; one run of each\n", e->policy);
    else
        fprintf(out, "           policy %s; the mean of %d repeats ± its %g%% confidence interval\n",
                e->policy, e->repeats, 100 * CONFIDENCE);
    EACH(setting, e->overrides)
        print_line("           with ", *setting, out);
    if (e->gpu[MEASURED])
        print_line("Measured:  ", e->gpu[MEASURED], out);
    if (is_survey(e)) {
        fputs("Measured:  nothing; no GPU's record bears on these claims\n", out);
        survey_print(&e->survey, out);
    }
    print_tables(e, out);
    fputs("\nVerdict\n", out);
    EACH(finding, e->findings)
        (is_survey(e) ? print_claim : print_finding)(finding, out);
}

static json_t *answer_json(Answer answer) {
    return answer == ANSWER_UNKNOWN ? json_null() : json_boolean(answer == ANSWER_YES);
}

json_t *experiment_json(const Experiment *e) {
    json_t *figures = json_array(), *findings = json_array();
    EACH(f, e->figures)
        json_array_append_new(figures,
                              json_pack("{s:o, s:o, s:o, s:o, s:o}", "name", json_text(f->name), "table",
                                        json_text(e->tables.items[f->table]), "simulated",
                                        json_figure(f->value[SIMULATED]), "margin", json_figure(f->margin),
                                        "measured", json_figure(f->value[MEASURED])));
    EACH(f, e->findings)
        json_array_append_new(findings,
                              json_pack("{s:o, s:o, s:o, s:o, s:o}", "name", json_text(f->name), "test",
                                        json_text(f->test), "simulated", answer_json(f->answer[SIMULATED]),
                                        "measured", answer_json(f->answer[MEASURED]), "verdict",
                                        json_text(f->sentences[f->answer[SIMULATED]])));
    return json_pack("{s:o, s:o, s:o, s:s, s:i, s:o, s:o, s:o*, s:o, s:o}", "name", json_text(e->name),
                     "question", json_text(e->question), "gpu", json_text(e->gpu[SIMULATED]), "policy",
                     e->policy, "repeats", e->repeats, "agrees", answer_json(experiment_agrees(e)), "holds",
                     answer_json(experiment_holds(e)), "cases", is_survey(e) ? survey_json(&e->survey) : NULL,
                     "figures", figures, "findings", findings);
}
