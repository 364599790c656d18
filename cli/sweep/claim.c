#include "cli/sweep/claim.h"

#include "base/text/csv_table.h"
#include "base/text/file.h"
#include "cli/sweep/table/table.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NO_LOCK = -1 };

static const char *claim_path(const Sweep *sweep, Fingerprint print) {
    return arena_printf(sweep->arena, "%s/wrote-%s", sweep->ledger.folder, print.text);
}

// NULL if it cannot be read. It is no input, as it is about to be replaced.
static char *older_text(Arena *arena, const char *path) {
    FILE *file = fopen(path, "rb");
    char *text = NULL;
    if (file) {
        text_read_stream(arena, file, path, (Origin){0}, &text, &(Error){0});
        fclose(file);
    }
    return text;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Their order on the command line does not count.
static const char *shared_settings(const Sweep *sweep) {
    TextList sorted = {0};
    EACH(setting, sweep->setup->settings)
        *APPEND(sweep->arena, sorted) = *setting;
    if (sorted.count)
        qsort(sorted.items, (size_t)sorted.count, sizeof *sorted.items, compare_texts);
    const char *text = "wsim sweep";
    EACH(setting, sorted)
        text = arena_printf(sweep->arena, "%s --set %s", text, *setting);
    return arena_printf(sweep->arena, "%s\n", text);
}

// Each value that an axis takes, as "AXIS=VALUE" in the CSV's spelling, with what it adds to a point's
// number.
static json_t *cells_of(Arena *arena, const Sweep *sweep) {
    json_t *cells = json_object();
    EACH(axis, sweep->axes)
        EACH(value, axis->values)
            json_object_set_new_nocheck(cells,
                                        arena_printf(arena, "%s=%s", axis->name, table_cell(arena, *value)),
                                        json_integer((value - axis->values.items) * axis->stride));
    return cells;
}

// What the row has and this sweep lacks, or NULL.
static const char *lost_in_row(Arena *arena, const Sweep *sweep, const json_t *cells, const CsvRow *header,
                               const CsvRow *row) {
    json_int_t point = 0;
    for (int column = 0; column < sweep->axes.count; column++) {
        const char *named = arena_printf(arena, "%s=%s", row_cell(header, column), row_cell(row, column));
        if (!json_object_get(cells, named))
            return named;
        point += json_integer_value(json_object_get(cells, named));
    }
    const char *seed = row_cell(row, sweep->axes.count);
    uint64_t repeat = strtoull(seed, NULL, 10) - sweep->setup->seed;
    if (repeat >= (uint64_t)sweep->repeats || point >= sweep->points)
        return arena_printf(arena, "seed=%s", seed);
    bool is_missing = sweep->has_run && !sweep->records[point * sweep->repeats + (json_int_t)repeat];
    return is_missing ? "runs of other inputs or of another build of wsim, which --gather does not find"
                      : NULL;
}

// Of the table's finished runs.
static const char *lost_value(Arena *arena, const Sweep *sweep, const CsvTable *table) {
    const CsvRow *header = table->items;
    if (row_column(header, "seed") != sweep->axes.count)
        return "other axes";
    json_t *cells = cells_of(arena, sweep);
    const char *lost = NULL;
    for (const CsvRow *row = header + 1; !lost && row < table->items + table->count; row++)
        if (strcmp(row_cell(row, sweep->axes.count + 1), "ok") == 0)
            lost = lost_in_row(arena, sweep, cells, header, row);
    json_decref(cells);
    return lost;
}

// A claim of format 1 is empty, and then only the table speaks.
static bool check_table(Arena *arena, const Sweep *sweep, const char *path, const char *claim, Error *error) {
    char *text = older_text(arena, path);
    CsvTable table = {0};
    if (text)
        csv_table_parse(arena, path, text, &table);
    const char *lost = *claim && strcmp(claim, shared_settings(sweep)) != 0 ? "other --set options"
                       : table.count                                        ? lost_value(arena, sweep, &table)
                                                                            : NULL;
    return !lost ||
           BAD_INPUT(error, (Origin){path, 0},
                     "this holds the rows of another sweep, with %.200s; move it away, choose another "
                     "name with --csv, or add --replace",
                     lost);
}

bool claim_check(const Sweep *sweep, const char *path, bool is_table, Error *error) {
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size)
        return true;
    Arena arena = {0};
    const char *claim =
        sweep->ledger.folder ? older_text(&arena, claim_path(sweep, fingerprint_file(path))) : NULL;
    bool is_own = claim ? !is_table || check_table(&arena, sweep, path, claim, error)
                        : BAD_INPUT(error, (Origin){path, 0},
                                    "this sweep did not write this file, or it has changed since; choose "
                                    "another name, or add --replace");
    arena_free(&arena);
    return is_own;
}

bool claim_make(const Sweep *sweep, const void *bytes, size_t size, Error *error) {
    return !sweep->ledger.folder ||
           output_text(claim_path(sweep, fingerprint_bytes(bytes, size)), shared_settings(sweep), error);
}

// Where the file system has no locks, two sweeps can clash only in the moment of writing.
int claims_lock(const Sweep *sweep) {
    int lock = sweep->ledger.folder ? open(sweep->ledger.folder, O_RDONLY | O_CLOEXEC) : NO_LOCK;
    if (lock != NO_LOCK)
        flock(lock, LOCK_EX);
    return lock;
}

void claims_unlock(int lock) {
    if (lock != NO_LOCK)
        close(lock);
}
