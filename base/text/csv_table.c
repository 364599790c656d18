#include "base/text/csv_table.h"

#include "base/text/file.h"
#include "base/text/text.h"

#include <csv.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_LIMIT = 64 };

typedef struct {
    Arena *arena;
    CsvTable *table;
    CsvRow row;
    bool has_text;
} Parser;

static void take_cell(void *text, size_t length, void *context) {
    Parser *p = context;
    *APPEND(p->arena, p->row.cells) = length ? text_trim(arena_copy(p->arena, text, length)) : "";
    p->has_text |= length > 0;
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    Parser *p = context;
    if (p->has_text)
        *APPEND(p->arena, *p->table) = p->row;
    p->row.cells = (TextList){0};
    p->has_text = false;
}

bool csv_table_read(Arena *arena, const char *path, Origin named_at, CsvTable *table, Error *error) {
    char *text;
    if (!text_read(arena, path, named_at, &text, error))
        return false;
    csv_table_parse(arena, path, text, table);
    return true;
}

// A line at a time, so that each row knows its own.
void csv_table_parse(Arena *arena, const char *path, char *text, CsvTable *table) {
    Parser p = {.arena = arena, .table = table, .row.origin.file = path};
    struct csv_parser parser;
    csv_init(&parser, 0);
    for (const char *line; (line = text_next_line(&text));) {
        p.row.origin.line++;
        csv_parse(&parser, line, strlen(line), take_cell, end_row, &p);
        csv_parse(&parser, "\n", 1, take_cell, end_row, &p);
    }
    csv_fini(&parser, take_cell, end_row, &p);
    csv_free(&parser);
}

int row_column(const CsvRow *header, const char *name) {
    for (int column = 0; column < header->cells.count; column++)
        if (strcasecmp(header->cells.items[column], name) == 0)
            return column;
    return NO_COLUMN;
}

const char *row_cell(const CsvRow *row, int column) {
    return column >= 0 && column < row->cells.count ? row->cells.items[column] : "";
}

bool row_number(const CsvRow *row, int column, double *value, Error *error) {
    const char *cell = row_cell(row, column), *at = cell;
    *value = NAN;
    if (!isdigit((unsigned char)*cell))
        return true;
    char plain[NUMBER_LIMIT] = "", *end;
    for (size_t length = 0; *at && length + 1 < sizeof plain; at++)
        if (*at != ',' || strspn(at + 1, "0123456789") != 3 || strchr(plain, '.') || *cell == '0')
            plain[length++] = *at;
    *value = strtod(plain, &end);
    return (!*end && !*at && isfinite(*value)) ||
           BAD_INPUT(error, row->origin,
                     "'%.80s' is no number; export with a point for decimals, as under LC_ALL=C", cell);
}
