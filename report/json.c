// The result as JSON. docs/results.md lists the keys.
#include "base/text/json.h"
#include "base/text/text.h"
#include "report/capture.h"
#include "report/energy/energy.h"
#include "report/estimate.h"
#include "report/findings/findings.h"
#include "report/host/host.h"
#include "report/listing/spots.h"
#include "report/metrics.h"
#include "report/outputs.h"
#include "report/replay.h"
#include "report/report.h"
#include "report/sharing/sharing.h"

#include <errno.h>
#include <string.h>

static json_t *count(uint64_t value) {
    return json_integer((json_int_t)value);
}

static json_t *if_timed(const Config *config, json_t *figure) {
    if (config->timing.mode != TIMING_NONE)
        return figure;
    json_decref(figure);
    return json_null();
}

static json_t *stalls_per_issue(const Tally *tally) {
    json_t *stalls = json_object();
#define STALL(name, key, ...) \
    json_object_set_new(stalls, #key, json_figure(ratio(tally->stalls[STALL_##name], tally_executed(tally))));
#define UNMODELLED(key) json_object_set_new(stalls, #key, json_null());
#include "sim/stalls.def"
    return stalls;
}

static json_t *stall_cycles(const Tally *tally) {
    json_t *stalls = json_object();
    for (Stall stall = 0; stall < STALL_COUNT; stall++)
        json_object_set_new(stalls, STALL_NAMES[stall].key, count(tally->stalls[stall]));
    return stalls;
}

void report_figures(json_t *object, const Config *config, const Figures *figures) {
    Metrics metrics = figures->lacks_counters && config->timing.mode != TIMING_NONE
                          ? (Metrics){0}
                          : metrics_of(config, figures);
    json_t *named = json_object();
    for (int i = 0; i < metrics.count; i++)
        json_object_set_new(named, metrics.items[i].name, json_figure(metrics.items[i].value));
    json_object_set_new(object, "cycles", if_timed(config, json_integer(figures->cycles)));
    json_object_set_new(object, "microseconds",
                        if_timed(config, json_figure(microseconds_of(config, figures))));
    json_object_set_new(object, "warp_instructions", count(tally_executed(&figures->tally)));
    json_object_set_new(object, "warp_splits", count(figures->tally.splits));
    json_object_set_new(object, "stalls", if_timed(config, stalls_per_issue(&figures->tally)));
    json_object_set_new(object, "metrics", named);
    json_object_set_new(object, "energy", energy_json(config, figures));
}

static json_t *shape(const uint32_t size[3]) {
    return json_pack("[i, i, i]", (int)size[0], (int)size[1], (int)size[2]);
}

static json_t *occupancy(const Launch *launch) {
    json_t *room = json_object();
    for (OccupancyLimit limit = 0; limit < LIMIT_COUNT; limit++)
        json_object_set_new(room, OCCUPANCY_LIMIT_NAMES[limit],
                            json_integer(launch->occupancy.allowed_by[limit]));
    return json_pack("{s:i, s:s, s:o, s:i}", "blocks_per_sm", launch->occupancy.blocks, "limited_by",
                     OCCUPANCY_LIMIT_NAMES[launch->occupancy.limited_by], "blocks_allowed_by", room,
                     "shared_bytes", launch->shared_bytes);
}

static json_t *launch_json(const Result *result, const Figures *figures) {
    const Launch *launch = figures->launch;
    json_t *kernel = json_pack("{s:s, s:o, s:o, s:o}", "name", launch->name, "grid", shape(launch->grid),
                               "block", shape(launch->block), "occupancy", occupancy(launch));
    capture_add_to_launch(result, figures, kernel);
    estimate_add_to_launch(figures, kernel);
    report_figures(kernel, result->config, figures);
    return kernel;
}

const char *report_launch_text(Arena *arena, const Result *result, const Figures *figures) {
    json_t *launch = launch_json(result, figures);
    size_t size = json_dumpb(launch, NULL, 0, JSON_DIGITS);
    char *text = NEW(arena, char, size + 1);
    json_dumpb(launch, text, size, JSON_DIGITS);
    json_decref(launch);
    return text;
}

static json_t *kernels(const Result *result) {
    json_t *list = json_array();
    EACH(figures, result->launches)
        json_array_append_new(list, launch_json(result, figures));
    return list;
}

static json_t *program(const Result *result) {
    json_t *words = json_array();
    EACH(word, result->workload->command)
        json_array_append_new(words, json_text(*word));
    return json_pack("{s:o, s:i, s:i}", "command", words, "status", result->ending.status, "signal",
                     result->ending.signal);
}

static void add_mix(json_t *root, const Result *result) {
    const Launch *launch = result->workload->launches.items;
    json_t *progress = json_array(), *warps = json_array(), *roles = json_array();
    for (size_t warp = 0; warp < result->progress_count; warp++)
        json_array_append_new(progress, count(result->progress[warp]));
    for (int warp = 0; warp < launch_warps(launch); warp++)
        json_array_append_new(warps, json_text(launch->code_of_warp[warp]->program.name));
    EACH(code, launch->codes) {
        RoleProgress steps = role_progress(result, *code);
        Tally tally = code_tally(*code);
        json_array_append_new(
            roles, json_pack("{s:s, s:o, s:{s:f, s:o, s:o}, s:o, s:o}", "name", (*code)->program.name,
                             "warps", count(steps.warps), "progress", "mean", ratio(steps.total, steps.warps),
                             "min", count(steps.least), "max", count(steps.most), "warp_instructions",
                             count(tally_executed(&tally)), "stalls", stalls_per_issue(&tally)));
    }
    json_object_set_new(root, "progress", progress);
    json_object_set_new(root, "warp_roles", warps);
    json_object_set_new(root, "roles", roles);
}

static json_t *schedulers(const Result *result) {
    json_t *list = json_array();
    for (int sm = 0; sm < result->config->gpu.sms; sm++) {
        const SmFigures *figures = &result->sms[sm];
        for (int subcore = 0; figures->active_cycles && subcore < result->config->sm.subcores; subcore++)
            json_array_append_new(list, json_pack("{s:i, s:i, s:o, s:o}", "sm", sm, "scheduler", subcore,
                                                  "issued", count(figures->issued[subcore]), "active_cycles",
                                                  count(figures->active_cycles)));
    }
    return list;
}

static json_t *instruction(const Config *config, const Code *code, int at) {
    const Tally *tally = &code->totals[at];
    Origin source = code->program.code.items[at].source;
    return json_pack(
        "{s:s, s:i, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:o*}", "code", code->program.name, "pc",
        at * INSTRUCTION_BYTES, "text", code->program.code.items[at].text, "executed",
        count(tally_executed(tally)), "active_lanes", count(tally_active_lanes(tally)), "warp_splits",
        count(tally->splits), "bank_conflicts", if_timed(config, count(tally->bank_conflicts)), "sectors",
        if_timed(config, count(tally->sectors)), "stalls", if_timed(config, stall_cycles(tally)), "source",
        source.file ? json_pack("{s:o, s:i}", "file", json_text(source.file), "line", source.line) : NULL);
}

static json_t *instructions(const Config *config, const Workload *workload) {
    json_t *list = json_array();
    EACH_KERNEL(launch, workload)
        EACH(code, launch->codes)
            for (int at = 0; at < (*code)->program.code.count; at++)
                json_array_append_new(list, instruction(config, *code, at));
    return list;
}

// File → line → its text, where the file can be read.
static json_t *source_lines(const Result *result) {
    Arena arena = {0};
    SourceFiles files = {0};
    json_t *by_file = json_object();
    EACH_KERNEL(launch, result->workload)
        EACH(code, launch->codes)
            EACH(in, (*code)->program.code) {
                const char *text = source_text(&arena, &files, in);
                if (!text || !text_is_utf8(in->source.file))
                    continue;
                if (!json_object_get(by_file, in->source.file))
                    json_object_set_new(by_file, in->source.file, json_object());
                json_object_set_new(json_object_get(by_file, in->source.file),
                                    arena_printf(&arena, "%d", in->source.line), json_text(text));
            }
    arena_free(&arena);
    return by_file;
}

static json_t *setting_value(const Setting *setting) {
    switch (setting->key->type) {
    case KEY_INTEGER: return json_integer(*(int *)setting->value);
    case KEY_REAL: return json_real(*(double *)setting->value);
    case KEY_CHOICE: return json_text(setting->key->choices[*(int *)setting->value]);
    default: return json_text(*(const char **)setting->value);
    }
}

// [engine] changes no result, so it is left out, as the thread count is.
static json_t *configuration(const Config *config) {
    json_t *sections = json_object();
    EACH(setting, config->settings) {
        const char *name = setting->key->section;
        if (strcmp(name, "engine") == 0)
            continue;
        if (!json_object_get(sections, name))
            json_object_set_new(sections, name, json_object());
        json_object_set_new(json_object_get(sections, name), setting->key->name, setting_value(setting));
    }
    return sections;
}

// The workload's entries as they stand after --set.
static json_t *workload_sections(const Workload *workload) {
    json_t *list = json_array();
    EACH(section, workload->sections) {
        json_t *entries = json_object();
        EACH(entry, section->entries)
            json_object_set_new(entries, entry->key, json_text(entry->value));
        json_array_append_new(list, json_pack("{s:s, s:s, s:o}", "section", section->kind, "name",
                                              section->name, "keys", entries));
    }
    return list;
}

static json_t *result_with(const Result *result, json_t *launches) {
    json_t *root = json_pack("{s:i, s:s, s:s, s:s, s:o}", "format", JSON_FORMAT, "version", WSIM_VERSION,
                             "gpu", result->config->gpu.name, "policy", result->config->policy->name, "seed",
                             count(result->seed));
    if (result->is_partial)
        json_object_set_new(root, "partial", json_true());
    if (result->is_partial && result->is_interrupted)
        json_object_set_new(root, "interrupted", json_true());
    estimate_add_to_result(result, root);
    report_figures(root, result->config, &result->total);
    json_object_set_new(root, "starvation_picks", count(result->total.counters[COUNT_STARVATION_PICKS]));
    if (result->workload->is_mix)
        add_mix(root, result);
    if (result->printed)
        json_object_set_new(root, "printed", json_text(result->printed));
    json_object_set_new(root, "trace", replay_json(result->workload));
    json_object_set_new(root, "host", if_timed(result->config, host_json(result)));
    if (result->workload->is_shared && !result->is_partial && !result_is_untimed(result))
        json_object_set_new(root, "sharing", sharing_json(result));
    if (result->workload->capture)
        json_object_set_new(root, "capture", capture_json(result));
    else if (result->workload->is_program)
        json_object_set_new(root, "program", program(result));
    json_object_set_new(root, "findings", findings_json(result));
    if (launches)
        json_object_set_new(root, "kernels", launches);
    json_object_set_new(root, "schedulers", schedulers(result));
    json_object_set_new(root, "instructions", instructions(result->config, result->workload));
    json_object_set_new(root, "source_lines", source_lines(result));
    json_object_set_new(root, "config", configuration(result->config));
    json_object_set_new(root, "workload", workload_sections(result->workload));
    return root;
}

json_t *result_json(const Result *result) {
    return result_with(result, kernels(result));
}

// A program may have more launches than memory would hold as one tree, so each is a line that is written at
// once.
static void print_program(const Result *result, FILE *out) {
    json_t *root = result_with(result, NULL);
    fputc('{', out);
    json_dumpf(root, out, JSON_EMBED | JSON_INDENT(1) | JSON_DIGITS);
    json_decref(root);
    fputs(",\"kernels\": [", out);
    EACH(figures, result->launches) {
        result_pass_launch(result, figures);
        json_t *launch = launch_json(result, figures);
        fputs(figures > result->launches.items ? ",\n  " : "\n  ", out);
        char *text = json_dumps(launch, JSON_DIGITS); // json_dumpf would lock the file for each token
        fputs(text, out);
        free(text);
        json_decref(launch);
    }
    fputs("\n ]\n}\n", out);
}

void report_json(const Result *result, FILE *out) {
    if (result->workload->is_program) {
        print_program(result, out);
        return;
    }
    json_t *root = result_json(result);
    const Workload *workload = result->workload;
    if (!workload->is_mix && !workload->replay && !result->is_partial)
        json_object_set_new(root, "outputs", outputs_json(workload));
    json_print(root, out);
    json_decref(root);
}
