// wsim and Accel-Sim 1.x side by side, on kernels that an H100 has run.
#include "base/system/parallel.h"
#include "base/system/process.h"
#include "base/text/json.h"
#include "bench/bench.h"
#include "report/format.h"
#include "validate/compare/record.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// All of validate/kernels and validate/fresh that have under a million warp instructions, but for the two
// that are empty, gemv_rows, on which the peer reports a deadlock, and transpose_naive, which takes it too
// long.
static const char *const KERNELS[] = {
    "kernels/copy16_low_occupancy", "kernels/bounds_only",      "kernels/divergent",   "fresh/pagerank_push",
    "kernels/strided_read_32",      "fresh/triton_matmul_int8", "fresh/last_block_sum"};

typedef struct {
    Arena arena;
    const char *name, *workload, *folder, *list;
    double recorded_cycles, peer_cycles;
    Measured executed, replayed;
    Cost peer;
    bool failed;
    Error error;
} Kernel;

typedef struct {
    TextList command; // of the peer, but for its trace
    int limit;
    LIST(Kernel) kernels;
    bool failed; // wsim did
    Error *error;
} Contest;

// The peer runs in another folder, which it fills with files.
static bool add_path(Arena *arena, TextList *words, const char *path, const char *variable, Error *error) {
    char *whole = realpath(path, NULL);
    if (!whole)
        return BAD_INPUT(error, (Origin){variable, 0}, "cannot find '%s': %s", path, strerror(errno));
    *APPEND(arena, *words) = arena_printf(arena, "%s", whole);
    free(whole);
    return true;
}

static bool read_command(Arena *arena, TextList *command, Error *error) {
    const char *program = getenv("PEER"), *configs = getenv("PEER_CONFIG");
    TextList files = text_words(arena, configs ? configs : "", " ");
    if (!program || !files.count)
        return BAD_INPUT(error, (Origin){"make bench", 0},
                         "give both, as in PEER=accel-sim.out PEER_CONFIG='gpgpusim.config trace.config'");
    bool found = add_path(arena, command, program, "PEER", error);
    EACH(file, files) {
        *APPEND(arena, *command) = "-config";
        found = found && add_path(arena, command, *file, "PEER_CONFIG", error);
    }
    return found;
}

static bool prepare(Arena *arena, const char *scratch, const char *stem, Kernel *k, Error *error) {
    *k = (Kernel){.name = basename(stem), .workload = arena_printf(arena, "validate/%s.wl", stem)};
    k->folder = arena_printf(arena, "%s/%s", scratch, k->name);
    k->list = arena_printf(arena, "%s/kernelslist.g", k->folder);
    json_t *record = NULL;
    bool read = record_read(arena_printf(arena, "validate/%s" RECORD_SUFFIX, stem), &record, error);
    k->recorded_cycles = json_number_at(record, "cycles");
    json_decref(record);
    const char *words[] = {"./wsim",  "export-trace", "--mix",  k->workload, "--out",
                           k->folder, "--for",        "ampere", NULL};
    return read && measure_program(arena, words, NULL, 0, &(Cost){0}, error);
}

// It may give up with status 0, and then prints no cycles.
static bool run_peer(const Contest *c, Kernel *k) {
    const char **words = NEW(&k->arena, const char *, c->command.count + 3);
    memcpy(words, c->command.items, (size_t)c->command.count * sizeof *words);
    words[c->command.count] = "-trace";
    words[c->command.count + 1] = k->list;
    if (!measure_program(&k->arena, words, k->folder, c->limit, &k->peer, &k->error))
        return false;
    k->peer_cycles = k->peer.timed_out ? NAN : number_after(k->peer.output, "gpu_tot_sim_cycle =");
    return k->peer.timed_out || k->peer_cycles > 0 ||
           RUN_FAILED(&k->error, (Origin){words[0], 0}, "it gave no cycles for %s", k->name);
}

// The first job times wsim, which so meets the same load as the peers do.
static void run_job(void *context, int index) {
    Contest *c = context;
    if (index) {
        Kernel *k = &c->kernels.items[index - 1];
        k->failed = !run_peer(c, k);
        if (k->failed)
            fprintf(stderr, "%s is left out: %s\n", k->name, k->error.text);
        else
            fprintf(stderr, "%s: the peer ran for %.1f s\n", k->name, k->peer.processor_seconds);
        return;
    }
    Arena arena = {0};
    EACH(k, c->kernels)
        c->failed = c->failed || !measure_task(&arena, &(Task){k->workload, "", 1}, &k->executed, c->error) ||
                    !measure_task(&arena, &(Task){k->list, "", 1}, &k->replayed, c->error);
    arena_free(&arena);
}

static void print_line_with(const char *text, const char *words) {
    const char *line = strstr(text, words);
    if (line)
        printf("%.*s\n", (int)strcspn(line, "\n"), line);
}

static void print_heading(const Contest *c, int jobs) {
    const char *output = "";
    EACH(k, c->kernels)
        output = k->peer.timed_out ? output : k->peer.output;
    print_line_with(output, "Accel-Sim [");
    print_line_with(output, "GPGPU-Sim Simulator Version");
    EACH(word, c->command)
        printf("%s%c", *word, word + 1 < c->command.items + c->command.count ? ' ' : '\n');
    printf(
        "Processor time on one thread, %d at a time; the peer runs once, and wsim's is the best of three.\n",
        jobs);
    printf("wsim executes the workload, and also replays the peer's trace with inferred control codes.\n\n");
    printf("%-21s %9s %25s %17s %13s %26s\n", "", "warp", "seconds", "ratio", "peak MiB", "error in cycles");
    printf("%-21s %9s %9s %7s %7s %8s %8s %6s %6s %8s %8s %8s\n", "kernel", "instr.", "peer", "wsim",
           "replay", "wsim", "replay", "peer", "wsim", "peer", "wsim", "replay");
}

// A peer that ran out of time gives a lower bound, and no error.
static void print_table(const Contest *c, Arena *arena) {
    double logs[2] = {0}, errors[3] = {0};
    int finished = 0;
    EACH(k, c->kernels) {
        const char *bound = k->peer.timed_out ? ">" : "";
        double seconds[] = {k->executed.cost.processor_seconds, k->replayed.cost.processor_seconds};
        double cycles[] = {k->peer_cycles, (double)k->executed.cycles, (double)k->replayed.cycles};
        printf("%-21s %9s %9s %7.3f %7.3f", k->name, grouped(k->executed.warp_instructions).text,
               arena_printf(arena, "%s%.1f", bound, k->peer.processor_seconds), seconds[0], seconds[1]);
        for (int i = 0; i < COUNT_OF(seconds); i++) {
            logs[i] += log(k->peer.processor_seconds / seconds[i]);
            printf(" %8s", arena_printf(arena, "%s%.0f", bound, k->peer.processor_seconds / seconds[i]));
        }
        printf(" %6.0f %6.0f", k->peer.peak_mib, k->executed.cost.peak_mib);
        for (int i = 0; i < COUNT_OF(cycles); i++) {
            errors[i] += k->peer.timed_out ? 0 : fabs(cycles[i] / k->recorded_cycles - 1);
            printf(" %8s", percent(cycles[i] / k->recorded_cycles - 1, true).text);
        }
        finished += !k->peer.timed_out;
        putchar('\n');
    }
    printf("\nGeometric mean of the ratios: %s%.0f executing, and %.0f replaying.\n",
           finished < c->kernels.count ? "at least " : "", exp(logs[0] / c->kernels.count),
           exp(logs[1] / c->kernels.count));
    printf("Mean error against the H100 over %d kernel%s: peer %s, wsim %s, replay %s.\n", finished,
           plural((uint64_t)finished), percent(errors[0] / finished, false).text,
           percent(errors[1] / finished, false).text, percent(errors[2] / finished, false).text);
}

static bool compete(Arena *arena, Contest *c, const char *scratch, int jobs) {
    const char *only = getenv("ONLY");
    for (int i = 0; i < COUNT_OF(KERNELS); i++)
        if ((!only || strstr(KERNELS[i], only)) &&
            !prepare(arena, scratch, KERNELS[i], APPEND(arena, c->kernels), c->error))
            return false;
    if (!c->kernels.count)
        return BAD_INPUT(c->error, (Origin){"ONLY", 0}, "no kernel's name holds '%s'", only);
    parallel_for(c->kernels.count + 1, jobs, run_job, c);
    if (c->failed)
        return false;
    // The others may have taken an hour, so one failure does not cost their rows.
    Contest done = {.command = c->command};
    EACH(k, c->kernels)
        if (!k->failed)
            *APPEND(arena, done.kernels) = *k;
    if (done.kernels.count) {
        print_heading(&done, MIN(jobs, c->kernels.count + 1));
        print_table(&done, arena);
    }
    int failures = c->kernels.count - done.kernels.count;
    return !failures || RUN_FAILED(c->error, (Origin){"PEER", 0}, "it failed on %d of %d kernels", failures,
                                   c->kernels.count);
}

bool bench_peer(Arena *arena, Error *error) {
    Contest c = {.error = error};
    int jobs = 1;
    const char *scratch;
    if (!read_command(arena, &c.command, error) || !read_variable("PEER_JOBS", &jobs, error) ||
        !read_variable("PEER_SECONDS", &c.limit, error) ||
        !scratch_create(arena, (Origin){"make bench", 0}, &scratch, error))
        return false;
    bool done = compete(arena, &c, scratch, jobs);
    scratch_remove(scratch);
    EACH(k, c.kernels)
        arena_free(&k->arena);
    return done;
}
