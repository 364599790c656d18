// Nsight Compute's source page: a row that names each kernel, a header, and a row for each instruction. It
// has no control codes, and its addresses are those of the profiled process.
#include "base/text/csv_table.h"
#include "base/text/text.h"
#include "isa/listing.h"

#include <stdlib.h>
#include <string.h>

static bool add_statement(Arena *arena, const CsvRow *row, const CsvRow *header, Source *source,
                          Error *error) {
    const char *cell = row_cell(row, row_column(header, "Address"));
    // Totals, the profiler's messages and the program's own lines have no address.
    if (*cell < '0' || *cell > '9' || row->cells.count == 1)
        return true;
    char *end, *text = arena_printf(arena, "%s", row_cell(row, row_column(header, "Source")));
    text[strcspn(text, ";")] = '\0';
    Statement statement = {.text = text_trim(text),
                           .origin = row->origin,
                           .control = {.read = NO_SCOREBOARD, .write = NO_SCOREBOARD},
                           .has_address = true,
                           .address = strtoull(cell, &end, 16)};
    int count = source->statements.count;
    if (*end || !text_is_utf8(text))
        return BAD_INPUT(error, row->origin,
                         "expected an address such as 0x7f1f9f7b2b00, and an instruction");
    if (count && statement.address != source->statements.items[count - 1].address + INSTRUCTION_BYTES)
        return BAD_INPUT(
            error, row->origin,
            "this address does not follow the one above; export the SASS view whole, in its own order");
    if (!source_check_room(source, row->origin, error))
        return false;
    *APPEND(arena, source->statements) = statement;
    return true;
}

static Function *add_function(Arena *arena, Listing *listing, const char *name) {
    Function *function = APPEND(arena, listing->functions);
    *function = (Function){.program = unstated_program(name)};
    return function;
}

bool source_page_read(Arena *arena, const char *path, Origin named_at, Listing *listing, Error *error) {
    *listing = (Listing){.file = path};
    CsvTable table = {0};
    const CsvRow *header = NULL;
    Function *function = NULL;
    bool has_code = false;
    if (!csv_table_read(arena, path, named_at, &table, error))
        return false;
    EACH(row, table)
        if (strcmp(row_cell(row, 0), "Kernel Name") == 0) {
            function = add_function(arena, listing, row_cell(row, 1));
        } else if (row_column(row, "Address") != NO_COLUMN && row_column(row, "Source") != NO_COLUMN) {
            header = row;
            if (!function || function->source.statements.count)
                function = add_function(arena, listing, "");
        } else if (header) {
            if (!add_statement(arena, row, header, &function->source, error))
                return false;
            has_code |= function->source.statements.count > 0;
        }
    listing_finish(arena, listing);
    return has_code ||
           BAD_INPUT(error, (Origin){path, 1},
                     "no instructions here; expected what ncu --csv --page source prints, with commas "
                     "between the cells");
}
