// A CSV file as rows of cells, and the numbers in them.
#ifndef BASE_TEXT_CSV_TABLE_H
#define BASE_TEXT_CSV_TABLE_H

#include "base/arena.h"

enum { NO_COLUMN = -1 };

typedef struct {
    TextList cells;
    Origin origin;
} CsvRow;

typedef LIST(CsvRow) CsvTable;

// Leaves out rows without any text.
bool csv_table_read(Arena *arena, const char *path, Origin named_at, CsvTable *table, Error *error);
// The same, for a file's text, which it cuts up in place.
void csv_table_parse(Arena *arena, const char *path, char *text, CsvTable *table);

// The first column of that name.
int row_column(const CsvRow *header, const char *name);
// "" where the row has none.
const char *row_cell(const CsvRow *row, int column);
// Reads 77,519.80 and 3.5e7. A cell that does not start with a digit, such as "n/a", gives NaN.
bool row_number(const CsvRow *row, int column, double *value, Error *error);

#endif
