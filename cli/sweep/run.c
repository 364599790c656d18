// Makes a sweep's runs on several threads, and tells the user how that goes.
#include "base/system/parallel.h"
#include "base/text/json.h"
#include "cli/meter.h"
#include "cli/sweep/sweep.h"

#include <signal.h>
#include <string.h>

enum { MESSAGE_LIMIT = 20 };

typedef struct {
    Sweep *sweep;
    Share share;
    pthread_mutex_t lock; // of all below, of the sweep's arena, and of standard error
    int total, done, found, failed, missing;
    Meter meter;
    TextList failures, warnings; // those that have been printed
} Progress;

static void draw_bar(Progress *p) {
    if (!meter_is_due(&p->meter))
        return;
    char failed[32] = "", remaining[32] = "";
    if (p->failed)
        snprintf(failed, sizeof failed, ", %d failed", p->failed);
    if (p->done > p->found) {
        int left = (int)(meter_seconds(&p->meter) / (p->done - p->found) * (p->total - p->done) + 1);
        snprintf(remaining, sizeof remaining, ", %d:%02d left", left / 60, left % 60);
    }
    meter_draw(&p->meter, (double)p->done / p->total, "%d of %d runs%s%s", p->done, p->total, failed,
               remaining);
}

static void print_once(Progress *p, TextList *printed, const char *text) {
    if (printed->count >= MESSAGE_LIMIT || !text_add_once(p->sweep->arena, printed, text))
        return;
    meter_clear(&p->meter);
    fprintf(stderr, "%s\n", text);
}

static void report_record(Progress *p, int run, const json_t *record) {
    Arena arena = {0};
    size_t index;
    const json_t *warning;
    json_array_foreach(json_object_get(record, "warnings"), index, warning)
        print_once(p, &p->warnings, json_is_string(warning) ? json_string_value(warning) : "");
    const char *failure = json_text_at(record, "error");
    if (failure) {
        p->failed++;
        const char *name = point_name(&arena, p->sweep, run / p->sweep->repeats);
        print_once(p, &p->failures, arena_printf(&arena, "failed: %s: %s", name, failure));
    }
    arena_free(&arena);
}

static void make_run(void *context, int index) {
    Progress *p = context;
    int run = p->share.index + index * p->share.count;
    bool is_found = false;
    const char *line = p->sweep->records[run] = measure_run(p->sweep, run, !p->share.only_gathers, &is_found);
    json_t *record = line ? json_loads(line, 0, NULL) : NULL;
    pthread_mutex_lock(&p->lock);
    p->done++;
    p->found += is_found;
    p->missing += !line;
    report_record(p, run, record);
    draw_bar(p);
    pthread_mutex_unlock(&p->lock);
    json_decref(record);
}

// Each finished run is on disk already, so there is nothing to wait for.
static void explain_interruption(int number) {
    static const char TEXT[] = "\nwsim: interrupted; the same command goes on from the finished runs\n";
    (void)!write(STDERR_FILENO, TEXT, sizeof TEXT - 1);
    raise(number);
}

static void report_outcome(const Progress *p) {
    const Ledger *ledger = &p->sweep->ledger;
    if (ledger->failure)
        fprintf(stderr, "%s: warning: cannot keep the finished runs: %s\n", ledger->folder,
                strerror(ledger->failure));
    if (p->failed)
        fprintf(stderr, "wsim: %d of %d runs failed; the CSV's last column says why\n", p->failed, p->total);
    if (p->missing)
        fprintf(stderr, "wsim: %d of %d runs are missing; submit the job again, or leave out --gather\n",
                p->missing, p->total);
}

bool sweep_run(Sweep *sweep, Share share, int threads) {
    Progress p = {.sweep = sweep,
                  .share = share,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .total = (sweep_runs(sweep) - share.index + share.count - 1) / share.count,
                  .meter = meter_start(0)};
    struct sigaction before, during = {.sa_handler = explain_interruption, .sa_flags = SA_RESETHAND};
    sigaction(SIGINT, NULL, &before);
    if (sweep->ledger.folder && !sweep->forgets_runs && before.sa_handler != SIG_IGN)
        sigaction(SIGINT, &during, NULL);
    draw_bar(&p);
    // Copies of a program may write to the same files.
    int own_threads = sweep->program ? 1 : processor_count();
    parallel_for(p.total, threads ? threads : own_threads, make_run, &p);
    meter_clear(&p.meter);
    sigaction(SIGINT, &before, NULL);
    report_outcome(&p);
    sweep->found = p.found;
    sweep->has_run = true;
    // A task's runs reach the CSV only through the ledger.
    return !p.failed && !p.missing && !(sweep->ledger.failure && share.count > 1);
}

bool sweep_check(const Sweep *sweep, Error *error) {
    bool loads = false;
    for (int point = 0; !loads && point < sweep->points; point++) {
        Arena arena = {0};
        Job job;
        Wsim *sim = NULL;
        Error later, *own = point ? &later : error;
        loads = job_of_run(&arena, sweep, point * sweep->repeats, &job, own) && job_load(&job, &sim, own);
        wsim_destroy(sim);
        arena_free(&arena);
    }
    return loads;
}
