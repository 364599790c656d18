// What a cubin holds beside its instructions: constant banks, jump tables, variables, the places that take
// their addresses, and what each kernel needs for a launch. It comes from the cubin, or from a listing of it.
#ifndef ISA_MODULE_MODULE_H
#define ISA_MODULE_MODULE_H

#include "isa/instruction.h"
#include "isa/module/attribute.h"
#include "isa/module/relocation.h"

enum { CONSTANT_BANK_BYTES = 64 << 10, NO_BANK = -1 };

typedef struct {
    const char *name;
    uint64_t size;
    LIST(uint8_t) bytes; // of constants, first values and a cubin's code; any further ones are zero
    LIST(Relocation) relocations;
    bool is_relocated;
} Section;

// A __constant__ or __device__ variable.
typedef struct {
    const char *name;
    Section *section;
    uint64_t offset, size;
    bool is_managed;
    uint64_t address; // in global memory, once the loader has given it one
} Symbol;

typedef LIST(struct Function *) Functions;

typedef struct {
    LIST(Section *) sections;
    LIST(Symbol) symbols;
    LIST(Attribute) attributes;
    Functions functions;
    int source_architecture; // of the PTX that a cubin was made from; 0 if it does not tell
    const char *cubin;       // its path; NULL for a module from a listing
    Origin origin;           // of a cubin: what the user calls it
    bool is_read;            // of a cubin: it has more than its functions' names
    bool is_loaded;          // its variables have addresses, and its data holds them
} Module;

// A function's first attribute of that number, or NULL.
const Attribute *module_attribute(const Module *module, const char *function, AttributeNumber number);
// The section called `prefix` and then `name`, or NULL.
Section *module_section(const Module *module, const char *prefix, const char *name);
// The constant bank that a section fills, or NO_BANK. `*function` is NULL when it serves them all.
int section_bank(const Section *section, const char **function);
// Whether the section's bytes matter to a run.
bool section_is_data(const Section *section);
// Gives the program the resources that its listing has not stated.
void module_describe(const Module *module, Program *program);

#endif
