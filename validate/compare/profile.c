// Nsight Compute's three CSV pages: raw has a column for each metric, details a row for each, and source a
// row for each instruction.
#include "validate/compare/profile.h"
#include "base/bits.h"
#include "base/text/csv_table.h"
#include "base/text/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// The details page's labels for the figures that wsim has.
static const char *const LABELS[][2] = {
    {"Elapsed Cycles", CYCLES_METRIC},
    {"Executed Instructions", INSTRUCTIONS_METRIC},
    {"SM Frequency", SM_CLOCK_METRIC},
    {"DRAM Frequency", DRAM_CLOCK_METRIC},
    {"Memory Frequency", DRAM_CLOCK_METRIC}, // in older versions
    {"SM Active Cycles", "sm__cycles_active.avg"},
    {"Avg. Active Threads Per Warp", LANES_METRIC},
    {"Avg. Not Predicated Off Threads Per Warp",
     "smsp__thread_inst_executed_pred_on_per_inst_executed.ratio"},
    {"Branch Efficiency", BRANCH_METRIC},
    {"Achieved Occupancy", "sm__warps_active.avg.pct_of_peak_sustained_active"},
    {"Theoretical Occupancy", "sm__maximum_warps_per_active_cycle_pct"},
    {"Eligible Warps Per Scheduler", "smsp__warps_eligible.avg.per_cycle_active"},
    {"One or More Eligible", "smsp__issue_active.avg.pct_of_peak_sustained_active"},
    {"L1/TEX Hit Rate", "l1tex__t_sector_hit_rate.pct"},
    {"L2 Hit Rate", "lts__t_sector_hit_rate.pct"},
    {"Registers Per Thread", "launch__registers_per_thread"},
    {"Shared Memory Configuration Size", "launch__shared_mem_config_size"},
};

// The source page shortens some stall reasons.
static const char *const SHORT_REASONS[][2] = {
    {"dispatch", "dispatch_stall"}, {"imc", "imc_miss"},     {"lg", "lg_throttle"},
    {"long_sb", "long_scoreboard"}, {"mio", "mio_throttle"}, {"math", "math_pipe_throttle"},
    {"no_inst", "no_instruction"},  {"sleep", "sleeping"},   {"short_sb", "short_scoreboard"},
    {"tex", "tex_throttle"},
};

typedef struct {
    Arena arena;
    json_t *launches, *launch;
    const CsvRow *header, *units;
    const char *id; // of the launch in hand
    Error *error;
} Reader;

static const char *translated(const char *name, const char *const table[][2], int count) {
    for (int i = 0; i < count; i++)
        if (strcmp(table[i][0], name) == 0)
            return table[i][1];
    return name;
}

static const char *cell_of(const Reader *r, const CsvRow *row, const char *column) {
    return row_cell(row, row_column(r->header, column));
}

static double unit_scale(const char *unit) {
    static const char PREFIXES[] = "KMGT";
    const char *prefix = *unit ? strchr(PREFIXES, *unit) : NULL;
    if (prefix && (text_starts_with(unit + 1, "byte") || text_starts_with(unit + 1, "hz")))
        return pow(1000, (double)(prefix - PREFIXES + 1));
    return text_ends_with(unit, "/nsecond") ? 1e9 : text_ends_with(unit, "/usecond") ? 1e6 : 1;
}

static void add_to(json_t *object, const char *key, double value) {
    json_object_set_new(object, key, json_real(json_number_value(json_object_get(object, key)) + value));
}

static void begin_launch(Reader *r, const char *name) {
    r->launch = json_pack("{s:o, s:{}, s:{}}", "name", json_string(text_is_utf8(name) ? name : "?"), "stalls",
                          "metrics");
    json_array_append_new(r->launches, r->launch);
}

static bool take_metric(Reader *r, const char *name, const char *unit, const CsvRow *row, int column) {
    if (strcmp(name, "device__attribute_display_name") == 0)
        json_object_set_new(r->launch, "gpu", json_string(row_cell(row, column)));
    // Attributes, and metrics with a value for each instance, hold more than a number.
    if (!strstr(name, "__") ||
        !(strchr(name, '.') || text_starts_with(name, "launch__") || strstr(name, "_pct")) ||
        strpbrk(row_cell(row, column), "(;"))
        return true;
    double value;
    if (!row_number(row, column, &value, r->error))
        return false;
    if (isnan(value))
        return true;
    value *= unit_scale(unit);
    bool is_cycles = strcmp(name, CYCLES_METRIC) == 0;
    if (is_cycles || strcmp(name, INSTRUCTIONS_METRIC) == 0) {
        if (value != floor(value) || value < 1)
            return BAD_INPUT(r->error, row->origin, "'%s' must be a whole number, and '%.80s' reads as %g",
                             name, row_cell(row, column), value);
        json_object_set_new(r->launch, is_cycles ? "cycles" : "warp_instructions", json_real(value));
    }
    if (text_starts_with(name, STALL_METRIC_PREFIX) &&
        text_ends_with(name + strlen(STALL_METRIC_PREFIX), STALL_METRIC_SUFFIX)) {
        const char *reason = name + strlen(STALL_METRIC_PREFIX);
        json_object_set_new(json_object_get(r->launch, "stalls"),
                            arena_copy(&r->arena, reason, strlen(reason) - strlen(STALL_METRIC_SUFFIX)),
                            json_real(value));
    } else {
        json_object_set_new(json_object_get(r->launch, "metrics"), name, json_real(value));
    }
    return true;
}

static bool read_metrics(Reader *r, const CsvRow *row) {
    const char *id = cell_of(r, row, "ID");
    if (!*id) {
        r->units = row;
        return true;
    }
    if (!r->id || strcmp(id, r->id) != 0) {
        double capability;
        begin_launch(r, cell_of(r, row, "Kernel Name"));
        r->id = id;
        if (!row_number(row, row_column(r->header, "CC"), &capability, r->error))
            return false;
        if (!isnan(capability))
            json_object_set_new(r->launch, "architecture", json_real(round(10 * capability)));
    }
    int value = row_column(r->header, "Metric Value");
    if (value != NO_COLUMN)
        return take_metric(r, translated(cell_of(r, row, "Metric Name"), LABELS, COUNT_OF(LABELS)),
                           cell_of(r, row, "Metric Unit"), row, value);
    if (!r->units || row->cells.count < r->header->cells.count)
        return BAD_INPUT(r->error, row->origin, "%s",
                         r->units ? "this row has fewer cells than the header"
                                  : "the row of units should stand above this one");
    for (int column = 0; column < r->header->cells.count; column++)
        if (!take_metric(r, row_cell(r->header, column), row_cell(r->units, column), row, column))
            return false;
    return true;
}

// NULL for any other column, "stall_wait (Not Issued)" among them.
static const char *stall_column(Reader *r, const char *heading) {
    char *name = arena_printf(&r->arena, "%s", heading);
    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return text_starts_with(name, "stall_") && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz_")]
               ? translated(name + strlen("stall_"), SHORT_REASONS, COUNT_OF(SHORT_REASONS))
               : NULL;
}

// A row without an address, such as a total that someone has added, is no instruction.
static bool read_instruction(Reader *r, const CsvRow *row) {
    double executed, samples = 0;
    if (!isdigit((unsigned char)*cell_of(r, row, "Address")))
        return true;
    if (!r->launch)
        begin_launch(r, "");
    if (!json_object_get(r->launch, "instructions"))
        json_object_set_new(r->launch, "instructions", json_array());
    for (int column = 0; column < r->header->cells.count; column++) {
        const char *reason = stall_column(r, row_cell(r->header, column));
        double count;
        if (!reason)
            continue;
        if (!row_number(row, column, &count, r->error))
            return false;
        samples += fmax(count, 0);
        add_to(json_object_get(r->launch, "stalls"), reason, fmax(count, 0));
    }
    if (!row_number(row, row_column(r->header, "Instructions Executed"), &executed, r->error))
        return false;
    if (executed > 0)
        add_to(r->launch, "warp_instructions", executed);
    json_array_append_new(json_object_get(r->launch, "instructions"),
                          json_pack("{s:o?, s:o?, s:f}", "text", json_string(cell_of(r, row, "Source")),
                                    "executed", json_real(executed), "samples", samples));
    return true;
}

static bool is_header(const CsvRow *row) {
    return (row_column(row, "ID") != NO_COLUMN && row_column(row, "Kernel Name") != NO_COLUMN) ||
           (row_column(row, "Address") != NO_COLUMN && row_column(row, "Source") != NO_COLUMN);
}

// The profiler's own messages, and whatever the program printed, may stand around the table.
static bool read_row(Reader *r, const CsvRow *row) {
    if (is_header(row))
        r->header = row;
    else if (strcmp(row_cell(row, 0), "Kernel Name") == 0)
        begin_launch(r, row_cell(row, 1));
    else if (r->header && row->cells.count > 1 && !text_starts_with(row_cell(row, 0), "=="))
        return row_column(r->header, "Source") == NO_COLUMN ? read_metrics(r, row) : read_instruction(r, row);
    return true;
}

bool profile_read(const char *path, json_t **launches, Error *error) {
    Reader r = {.launches = *launches = json_array(), .error = error};
    CsvTable table = {0};
    bool done = csv_table_read(&r.arena, path, (Origin){0}, &table, error);
    EACH(row, table)
        done = done && read_row(&r, row);
    arena_free(&r.arena);
    return done &&
           (json_array_size(*launches) ||
            BAD_INPUT(error, (Origin){path, 1},
                      "no launches here; expected what ncu --csv --page raw, details or source prints, "
                      "with commas between the cells"));
}
