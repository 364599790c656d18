// Reading a module from either of its two text forms, a line at a time.
#ifndef ISA_MODULE_READER_H
#define ISA_MODULE_READER_H

#include "isa/module/module.h"

typedef enum { TABLE_NONE, TABLE_SECTIONS, TABLE_SYMBOLS, TABLE_RELOCATIONS, TABLE_CONTENTS } Table;

typedef struct {
    Arena *arena;
    Error *error;
    Module *module;
    Origin origin;
    Section *section;     // that the lines are about
    Attribute *attribute; // of .nv.info, that the lines are about

    Table table; // cuobjdump's

    // nvdisasm's: the variable whose label comes next, the one that is being filled, and an attribute so far.
    const char *announced;
    Symbol *symbol;
    uint8_t attribute_bytes[ATTRIBUTE_BYTES];
    uint64_t attribute_size;
} ModuleReader;

// elf_dump.c: the output of `cuobjdump -elf`.
bool is_elf_dump_heading(const char *line);
bool elf_dump_read(ModuleReader *m, char *line);

// directives.c: the output of nvdisasm.
void directives_begin_section(ModuleReader *m, const char *name);
bool directives_read(ModuleReader *m, char *line);
// Turns an instruction's `32@lo(symbol)` and the like into a zero, and a relocation.
const char *directives_relocate(ModuleReader *m, const char *text, uint64_t offset);

// module.c
Section *module_add_section(ModuleReader *m, const char *name);
// Adds `count` bytes to the section in hand: those of `value`, and then zeros.
bool module_add_bytes(ModuleReader *m, uint64_t value, uint64_t count);
// Of the .nv.info section in hand.
void module_begin_attribute(ModuleReader *m, const char *name);

#endif
