// wsim experiment: questions put to the simulator, and to a GPU's records where there are any.
#include "validate/experiment/experiment.h"
#include "base/system/path.h"
#include "base/text/nearest.h"
#include "cli/dossier.h"
#include "cli/meter.h"
#include "front/config/config.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef LIST(Experiment) Experiments;

typedef struct {
    Dossier dossier;
    Command *command;
    int64_t repeats; // 0 for each experiment's own
    bool must_agree;
    Experiments known; // the shipped ones in their order, and then files that the user names
    int shipped;
    LIST(int) chosen;
} Laboratory;

static int take_option(void *own, int option) {
    Laboratory *lab = own;
    switch (option) {
    case 'r': return read_number("--repeats", (Range){2, REPEAT_LIMIT}, &lab->repeats);
    case 'c': lab->must_agree = true; return GO_ON;
    default: return dossier_take_option(&lab->dossier, option);
    }
}

static bool add_file(Laboratory *lab, const char *path) {
    return experiment_read(path, APPEND(&lab->command->arena, lab->known), &lab->command->error);
}

static int by_number(const void *a, const void *b) {
    const Experiment *first = a, *second = b;
    return first->number != second->number ? first->number - second->number
                                           : strcmp(first->name, second->name);
}

static bool read_shipped(Laboratory *lab) {
    Arena *arena = &lab->command->arena;
    TextList paths = {0};
    folder_list(arena, shipped_folder(arena, "workloads/experiments"), &paths);
    EACH(path, paths)
        if (text_ends_with(*path, ".ini") && !add_file(lab, *path))
            return false;
    if ((lab->shipped = lab->known.count))
        qsort(lab->known.items, (size_t)lab->shipped, sizeof *lab->known.items, by_number);
    return true;
}

static bool choose(Laboratory *lab, const char *word) {
    Arena *arena = &lab->command->arena;
    int before = lab->chosen.count;
    if (strpbrk(word, "./")) {
        *APPEND(arena, lab->chosen) = lab->known.count;
        return add_file(lab, shipped_path(arena, NULL, word));
    }
    Nearest nearest = {.word = word};
    for (int i = 0; i < lab->shipped; i++) {
        const Experiment *e = &lab->known.items[i];
        nearest_offer(&nearest, e->name);
        if (strcmp(word, "all") == 0 || strcasecmp(word, e->name) == 0 ||
            strcmp(word, arena_printf(arena, "%d", e->number)) == 0)
            *APPEND(arena, lab->chosen) = i;
    }
    return lab->chosen.count > before ||
           UNKNOWN_NAME(&nearest, "experiment", (Origin){0}, &lab->command->error);
}

static void list_shipped(const Laboratory *lab) {
    EACH(e, lab->known)
        printf("%2d %-14s %s\n", e->number, e->name, e->question);
}

typedef struct {
    Meter meter;
    const char *name;
} Progress;

static void show_progress(void *context, int ended, int count) {
    Progress *progress = context;
    int seconds = (int)meter_seconds(&progress->meter);
    if (meter_is_due(&progress->meter))
        meter_draw(&progress->meter, (double)ended / count, "%.20s: %d of %d simulations, %d:%02d",
                   progress->name, ended, count, seconds / 60, seconds % 60);
}

static bool run_with_meter(Command *command, Experiment *e) {
    Progress progress = {meter_start(0), e->name};
    bool done = experiment_run(e, &(Batch){&command->setup, command->threads, show_progress, &progress},
                               &command->error);
    meter_clear(&progress.meter);
    return done;
}

static bool conduct(Laboratory *lab, Experiment *e) {
    Dossier *d = &lab->dossier;
    Command *command = lab->command;
    e->repeats = lab->repeats ? (int)lab->repeats : e->repeats;
    if (!e->policy && !run_with_meter(command, e))
        return false;
    dossier_warn(d, &e->warnings);
    if (d->prints_report) {
        fputs(json_array_size(d->items) ? "\n\n" : "", stdout);
        experiment_print(e, stdout);
        fflush(stdout);
    }
    json_array_append_new(d->items, experiment_json(e));
    if (!d->skips_plots)
        dossier_note_drawing(d, experiment_draw(e, &d->gallery, &command->error));
    return true;
}

static int conduct_chosen(Laboratory *lab) {
    Dossier *d = &lab->dossier;
    int counts[ANSWER_COUNT] = {0}, claims[ANSWER_COUNT] = {0};
    if (!dossier_open(d, lab->command))
        return print_error(&lab->command->error);
    EACH(index, lab->chosen) {
        if (!conduct(lab, &lab->known.items[*index])) {
            json_decref(d->items);
            return print_error(&lab->command->error);
        }
        counts[experiment_agrees(&lab->known.items[*index])]++;
        claims[experiment_holds(&lab->known.items[*index])]++;
    }
    if (d->prints_report && counts[ANSWER_YES] + counts[ANSWER_NO] > 1)
        printf("\n%d of %d experiments reach the GPU's verdict.\n", counts[ANSWER_YES],
               counts[ANSWER_YES] + counts[ANSWER_NO]);
    if (d->prints_report && lab->chosen.count > 1 && claims[ANSWER_YES] + claims[ANSWER_NO])
        printf("\n%d of %d without a GPU's verdict bear out their claims.\n", claims[ANSWER_YES],
               claims[ANSWER_YES] + claims[ANSWER_NO]);
    if (lab->must_agree && counts[ANSWER_NO] + claims[ANSWER_NO])
        d->status = MAX(d->status, STATUS_RUN_FAILED);
    return dossier_close(d, "experiments");
}

static int run_operands(Laboratory *lab) {
    const TextList *words = &lab->command->operands;
    if (!read_shipped(lab))
        return print_error(&lab->command->error);
    if (!words->count || (words->count == 1 && strcmp(words->items[0], "list") == 0)) {
        list_shipped(lab);
        return STATUS_OK;
    }
    EACH(word, *words)
        if (!choose(lab, *word))
            return print_error(&lab->command->error);
    return conduct_chosen(lab);
}

int command_experiment(Command *command) {
    static const struct option OPTIONS[] = {{"repeats", required_argument, NULL, 'r'},
                                            {"check", no_argument, NULL, 'c'},
                                            DOSSIER_OPTIONS,
                                            SIMULATION_OPTIONS,
                                            {0}};
    Laboratory lab = {.command = command};
    int status = read_options(command, OPTIONS, take_option, &lab);
    if (status == GO_ON)
        status = run_operands(&lab);
    EACH(e, lab.known)
        experiment_free(e);
    return status;
}
