// `cuobjdump -elf`: a table of sections, a table of symbols, and then each section's contents under its name.
#include "base/text/text.h"
#include "isa/module/reader.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMN_LIMIT = 16 };
enum { SECTION_INDEX, SECTION_SIZE = 2, SECTION_COLUMNS = 10 };
enum { SYMBOL_VALUE = 1, SYMBOL_SIZE, SYMBOL_INFO, SYMBOL_SECTION = 5, SYMBOL_NAME, SYMBOL_COLUMNS };
enum { RELOCATION_OFFSET, RELOCATION_SYMBOL, RELOCATION_KIND, RELOCATION_ADDEND };
enum { SYMBOL_TYPE_MASK = 0xf, SYMBOL_OBJECT = 1 };

typedef struct {
    const char *cell[COLUMN_LIMIT];
    int count;
} Cells;

static Cells cut_cells(char *line) {
    Cells cells = {0};
    for (char *rest, *cell = strtok_r(line, " \t", &rest); cell && cells.count < COLUMN_LIMIT;
         cell = strtok_r(NULL, " \t", &rest))
        cells.cell[cells.count++] = cell;
    return cells;
}

static uint64_t number(const char *cell) {
    return strtoull(cell, NULL, 0);
}

bool is_elf_dump_heading(const char *line) {
    return text_starts_with(line, "64-bit ELF:") || text_starts_with(line, "64bit elf:");
}

static void read_heading(ModuleReader *m, const Cells *cells) {
    const char *name = cells->cell[cells->count > 1 && strcmp(cells->cell[0], ".section") == 0];
    m->table = strcmp(name, ".symtab") == 0 ? TABLE_SYMBOLS : TABLE_CONTENTS;
    if (text_starts_with(name, ".rel.") || text_starts_with(name, ".rela.")) {
        m->table = TABLE_RELOCATIONS;
        name = strchr(name + 1, '.');
    }
    m->section = module_section(m->module, "", name);
    m->attribute = NULL;
}

// Symbols name their sections by number, so none may be missing from the table.
static bool read_section(ModuleReader *m, const Cells *cells) {
    if (cells->count < SECTION_COLUMNS || strcmp(cells->cell[SECTION_INDEX], "Index") == 0)
        return true;
    if (strtol(cells->cell[SECTION_INDEX], NULL, 16) != m->module->sections.count + 1)
        return BAD_INPUT(m->error, m->origin, "the section's number should be %x; are lines missing above?",
                         m->module->sections.count + 1);
    module_add_section(m, cells->cell[cells->count - 1])->size =
        strtoull(cells->cell[SECTION_SIZE], NULL, 16);
    return true;
}

static bool read_symbol(ModuleReader *m, const Cells *cells) {
    if (cells->count != SYMBOL_COLUMNS ||
        (number(cells->cell[SYMBOL_INFO]) & SYMBOL_TYPE_MASK) != SYMBOL_OBJECT)
        return true;
    uint64_t index = number(cells->cell[SYMBOL_SECTION]) - 1;
    if (index >= (uint64_t)m->module->sections.count || !section_is_data(m->module->sections.items[index]))
        return true;
    Symbol symbol = {.name = cells->cell[SYMBOL_NAME],
                     .section = m->module->sections.items[index],
                     .offset = number(cells->cell[SYMBOL_VALUE]),
                     .size = number(cells->cell[SYMBOL_SIZE])};
    *APPEND(m->arena, m->module->symbols) = symbol;
    return (symbol.offset <= symbol.section->size && symbol.size <= symbol.section->size - symbol.offset) ||
           BAD_INPUT(m->error, m->origin, "'%.200s' runs past the end of %.200s", symbol.name,
                     symbol.section->name);
}

static void read_relocation(ModuleReader *m, const Cells *cells) {
    if (cells->count <= RELOCATION_KIND)
        return;
    *APPEND(m->arena, m->section->relocations) = (Relocation){
        .offset = number(cells->cell[RELOCATION_OFFSET]),
        .kind = relocation_kind_named(cells->cell[RELOCATION_KIND]),
        .variable = BY_NAME,
        .symbol = cells->cell[RELOCATION_SYMBOL],
        .addend = cells->count > RELOCATION_ADDEND ? (int64_t)number(cells->cell[RELOCATION_ADDEND]) : 0,
        .origin = m->origin};
}

// Words, and single bytes at the end.
static bool read_bytes(ModuleReader *m, const Cells *cells) {
    for (int i = 0; i < cells->count && text_starts_with(cells->cell[i], "0x"); i++)
        if (!module_add_bytes(m, number(cells->cell[i]), (strlen(cells->cell[i]) - 2) / 2))
            return false;
    return true;
}

static uint32_t number_after(const Cells *cells, const char *label) {
    for (int i = 0; i + 2 < cells->count; i++)
        if (strcmp(cells->cell[i], label) == 0)
            return (uint32_t)number(cells->cell[i + 2]);
    return 0;
}

// "Value: function: NAME(0x27) register count: 16", "Value: Index : 0x0 Ordinal : 0x2 Offset : 0xc ...", or
// "Value:" and the attribute's words.
static void read_values(ModuleReader *m, const Cells *cells) {
    Attribute *attribute = m->attribute;
    uint32_t *value = attribute->value, last = (uint32_t)number(cells->cell[cells->count - 1]);
    if (attribute_names_function(attribute) && cells->count > 2) {
        attribute->function = arena_copy(m->arena, cells->cell[2], strcspn(cells->cell[2], "("));
        value[0] = last;
    } else if (attribute->number == ATTRIBUTE_KPARAM_INFO) {
        value[PARAMETER_ORDINAL] = number_after(cells, "Ordinal");
        value[PARAMETER_OFFSET] = number_after(cells, "Offset");
        value[PARAMETER_SIZE] = number_after(cells, "Size");
    } else if (attribute->number == ATTRIBUTE_PARAM_CBANK) {
        value[0] = last & UINT16_MAX;
    } else {
        for (int i = 0; i < ATTRIBUTE_WORDS && i + 1 < cells->count; i++)
            value[i] = (uint32_t)number(cells->cell[i + 1]);
    }
}

static void read_attribute(ModuleReader *m, const Cells *cells) {
    if (strcmp(cells->cell[0], "Attribute:") == 0 && cells->count > 1)
        module_begin_attribute(m, cells->cell[1]);
    else if (strcmp(cells->cell[0], "Value:") == 0 && m->attribute)
        read_values(m, cells);
}

bool elf_dump_read(ModuleReader *m, char *line) {
    Cells cells = cut_cells(line);
    if (!cells.count)
        return true;
    if (strcmp(cells.cell[0], "Sections:") == 0)
        m->table = TABLE_SECTIONS;
    else if (cells.cell[0][0] == '.')
        read_heading(m, &cells);
    else if (m->table == TABLE_SECTIONS)
        return read_section(m, &cells);
    else if (m->table == TABLE_SYMBOLS)
        return read_symbol(m, &cells);
    else if (m->section && m->table == TABLE_RELOCATIONS)
        read_relocation(m, &cells);
    else if (m->section && section_is_data(m->section))
        return read_bytes(m, &cells);
    else if (m->section && text_starts_with(m->section->name, ".nv.info"))
        read_attribute(m, &cells);
    return true;
}
