// wsim run: one simulation, its report and its output files.
#include "base/host/parallel.h"
#include "base/host/path.h"
#include "base/text/text.h"
#include "cli/meter.h"
#include "cli/picture.h"
#include "cli/run/run.h"
#include "report/gnuplot.h"
#include "report/report.h"

#include <string.h>
#include <sys/stat.h>

// Unless --threads asks for more.
enum { TEAM_LIMIT = 16 };
enum { TEXT_CYCLES = 100, PICTURE_CYCLES = 400, WHOLE_LISTING = 0, NO_LISTING = -1 };
#define PATIENCE_SECONDS 1.0

typedef struct {
    Arena *arena;
    Wsim *sim;
    const char *workload, *trace, *code;
    LIST(Product) products;
    bool prints_report;
    int64_t hottest, sm, from, length; // the last is 0 unless given
    Error *error;
} Run;

static int add_product(Run *run, ProductKind kind, const char *path, const char *buffer) {
    if (!*path)
        return usage_error("an output's name is empty");
    EACH(product, run->products)
        if (paths_meet(product->path, path))
            return usage_error("only one output can go to '%s'", path);
    run->prints_report &= strcmp(path, "-") != 0;
    *APPEND(run->arena, run->products) = (Product){.kind = kind, .path = path, .buffer = buffer};
    return GO_ON;
}

static int add_timeline(Run *run, const char *path) {
    if (picture_format(path))
        return add_product(run, PRODUCT_TIMELINE_PICTURE, path, NULL);
    if (text_ends_with(path, ".json"))
        return add_product(run, PRODUCT_TIMELINE_TRACE, path, NULL);
    if (text_ends_with(path, ".txt") || strcmp(path, "-") == 0)
        return add_product(run, PRODUCT_TIMELINE_TEXT, path, NULL);
    return usage_error("--timeline takes '-' or a name that ends in .txt, .png, .svg or .json, not '%s'",
                       path);
}

static int add_picture(Run *run, ProductKind kind, const char *option, const char *path) {
    int status = picture_check_name(option, path);
    return status == GO_ON ? add_product(run, kind, path, NULL) : status;
}

static int add_dump(Run *run, const char *text) {
    const char *equals = strchr(text, '=');
    if (!equals || !equals[1])
        return usage_error("--dump takes BUFFER=FILE, not '%s'", text);
    return add_product(run, PRODUCT_BUFFER, equals + 1,
                       arena_copy(run->arena, text, (size_t)(equals - text)));
}

static int take_option(void *own, int option) {
    Run *run = own;
    switch (option) {
    case 'm': return name_once(&run->workload, "--mix");
    case 'T': return name_once(&run->trace, "--trace");
    case 'c': return name_once(&run->code, "--code");
    case 'j': return add_product(run, PRODUCT_JSON, optarg, NULL);
    case 'r': return add_product(run, PRODUCT_PAGE, optarg, NULL);
    case 't': return add_timeline(run, optarg);
    case 'P': return add_picture(run, PRODUCT_PAGING_PICTURE, "--pages", optarg);
    case 'G': return add_picture(run, PRODUCT_GANTT, "--gantt", optarg);
    case 'l': run->hottest = MAX(run->hottest, WHOLE_LISTING); return GO_ON;
    case 'o': return read_number("--hottest", (Range){1, INT32_MAX}, &run->hottest);
    case 's': return read_number("--sm", (Range){0, INT32_MAX}, &run->sm);
    case 'f': return read_number("--from", (Range){0, NEVER / 2}, &run->from);
    case 'w': return read_number("--window", (Range){1, TIMELINE_CYCLE_LIMIT}, &run->length);
    default: return add_dump(run, optarg);
    }
}

static Observation observation_for(const Run *run) {
    Observation observation = {.causes = run->hottest != NO_LISTING, .sm = (int)run->sm, .from = run->from};
    EACH(product, run->products) {
        observation.causes |= product->kind == PRODUCT_PAGE;
        if (product->kind == PRODUCT_PAGE || is_timeline(product->kind))
            observation.length =
                run->length ? run->length
                            : MAX(observation.length,
                                  product->kind == PRODUCT_TIMELINE_TEXT ? TEXT_CYCLES : PICTURE_CYCLES);
    }
    return observation;
}

static bool check_products(Run *run) {
    int sms = wsim_result(run->sim)->config->gpu.sms;
    if (run->sm >= sms)
        return BAD_INPUT(run->error, (Origin){"wsim", 0}, "--sm takes 0 to %d on this GPU", sms - 1);
    EACH(product, run->products)
        if (!product_check(product, run->sim, run->error))
            return false;
    return true;
}

static bool run_observed(Run *run) {
    Meter meter = meter_start(PATIENCE_SECONDS);
    Observation observation = observation_for(run);
    observation.progress = meter.is_shown ? meter_show_run : NULL;
    observation.context = &meter;
    wsim_observe(run->sim, &observation);
    interrupt_catch(run->sim);
    WsimStatus status = wsim_run(run->sim);
    meter_clear(&meter);
    return wsim_succeeded(run->sim, status, run->error);
}

// A part of a run replaces no file. At the cycle limit it makes new ones, of the kinds that say it is a part.
static bool takes_partial_run(const Product *product, const Result *result) {
    bool is_file = strcmp(product->path, "-") != 0;
    if (result->is_interrupted)
        return product->kind == PRODUCT_JSON && !is_file;
    struct stat status;
    bool says_so = product->kind == PRODUCT_JSON || product->kind == PRODUCT_PAGE;
    bool replaces = is_file && stat(product->path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size;
    if (says_so && replaces)
        fprintf(stderr, "%s: note: a part of a run replaces no file; give a new name for it\n",
                product->path);
    return says_so && !replaces;
}

static int simulate_and_report(Run *run, const Command *command) {
    bool loaded = run->trace ? setup_load_trace(&command->setup, run->trace, run->code, &run->sim, run->error)
                             : setup_load(&command->setup, run->workload, &run->sim, run->error);
    wsim_set_threads(run->sim, command->threads ? command->threads : MIN(processor_count(), TEAM_LIMIT));
    print_warnings(run->sim);
    if (!loaded || !check_products(run))
        return print_error(run->error);
    bool finished = run_observed(run);
    int status = finished ? STATUS_OK : print_error(run->error);
    if (!finished && !wsim_result(run->sim)->is_partial)
        return status;
    // The files come first: a reader such as head may end the program during the report.
    EACH(product, run->products)
        if ((finished || takes_partial_run(product, wsim_result(run->sim))) &&
            !product_write(product, run->sim, run->error))
            status = print_error(run->error);
    if (run->prints_report)
        report_text(wsim_result(run->sim), stdout);
    if (run->hottest != NO_LISTING)
        report_listing(wsim_result(run->sim), (int)run->hottest, stdout);
    return status;
}

static int check_options(const Run *run, const Command *command) {
    if (command->operands.count)
        return usage_error("unexpected '%s'", command->operands.items[0]);
    if (!run->workload && !run->trace)
        return usage_error("name a workload, as in --mix mixed.wl");
    if (run->workload && run->trace)
        return usage_error("give --mix or --trace, not both");
    if (run->code && !run->trace)
        return usage_error("--code goes with --trace; a workload names its own code");
    if (!observation_for(run).length && (run->sm != FIRST_BUSY_SM || run->from != MID_RUN || run->length))
        return usage_error("--sm, --from and --window need --timeline or --report");
    EACH(product, run->products)
        if (run->hottest != NO_LISTING && product->kind != PRODUCT_TIMELINE_TEXT &&
            strcmp(product->path, "-") == 0)
            return usage_error("only one output can go to '-', and the listing goes there");
    return GO_ON;
}

int command_run(Command *command) {
    static const struct option OPTIONS[] = {{"mix", required_argument, NULL, 'm'},
                                            {"trace", required_argument, NULL, 'T'},
                                            {"code", required_argument, NULL, 'c'},
                                            {"json", required_argument, NULL, 'j'},
                                            {"dump", required_argument, NULL, 'd'},
                                            {"report", required_argument, NULL, 'r'},
                                            {"listing", no_argument, NULL, 'l'},
                                            {"hottest", required_argument, NULL, 'o'},
                                            {"timeline", required_argument, NULL, 't'},
                                            {"gantt", required_argument, NULL, 'G'},
                                            {"pages", required_argument, NULL, 'P'},
                                            {"sm", required_argument, NULL, 's'},
                                            {"from", required_argument, NULL, 'f'},
                                            {"window", required_argument, NULL, 'w'},
                                            SIMULATION_OPTIONS,
                                            {0}};
    Run run = {.arena = &command->arena,
               .prints_report = true,
               .hottest = NO_LISTING,
               .sm = FIRST_BUSY_SM,
               .from = MID_RUN,
               .error = &command->error};
    int status = read_options(command, OPTIONS, take_option, &run);
    if (status != GO_ON || (status = check_options(&run, command)) != GO_ON)
        return status;
    status = simulate_and_report(&run, command);
    EACH(product, run.products)
        output_abandon(&product->output);
    interrupt_release();
    wsim_destroy(run.sim);
    return status;
}
