// The table as CSV: a header, and a line for each run.
#include "cli/sweep/table/table.h"

#include <csv.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A spreadsheet would take it for a formula, quoted or not.
static bool looks_like_formula(const char *text) {
    char *end;
    (void)strtod(text, &end);
    return *text && strchr("=+-@", *text) && *end;
}

const char *table_cell(Arena *arena, const char *text) {
    char *cell = arena_printf(arena, "%s%s", looks_like_formula(text) ? "'" : "", text);
    for (char *at = cell; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    return cell;
}

static void put_text(FILE *out, const char *text, char after) {
    Arena arena = {0};
    const char *cell = table_cell(&arena, text);
    if (strpbrk(cell, ",\"; "))
        csv_fwrite(out, cell, strlen(cell));
    else
        fputs(cell, out);
    fputc(after, out);
    arena_free(&arena);
}

static void put_row(const Table *table, int run, FILE *out) {
    const Sweep *sweep = table->sweep;
    const char *error = table->errors[run];
    EACH(axis, sweep->axes)
        put_text(out, axis_value(axis, run / sweep->repeats), ',');
    fprintf(out, "%" PRIu64 ",%s,", run_seed(sweep, run),
            error                 ? "failed"
            : sweep->records[run] ? "ok"
                                  : "missing");
    EACH(column, table->columns) {
        double value = column->values[run];
        if (isfinite(value))
            fprintf(out, value == floor(value) ? "%.0f" : "%.9g", value);
        fputc(',', out);
    }
    put_text(out, error ? error : "", '\n');
}

void table_write_csv(const Table *table, FILE *out) {
    EACH(axis, table->sweep->axes)
        put_text(out, axis->name, ',');
    fputs("seed,status,", out);
    EACH(column, table->columns)
        put_text(out, column->name, ',');
    fputs("error\n", out);
    for (int run = 0; run < sweep_runs(table->sweep); run++)
        put_row(table, run, out);
}
