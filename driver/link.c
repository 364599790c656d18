// Puts the addresses of variables and functions where a module's relocations ask for them.
#include "driver/layout.h"
#include "driver/loader.h"
#include "isa/external.h"
#include "mem/line.h"

#include <string.h>

typedef struct {
    Loader *loader;
    Module *module;
    Layout layout;
} Linker;

static bool refuse(const Linker *l, const Relocation *relocation, const char *cause) {
    return BAD_INPUT(l->loader->error, relocation->origin,
                     "cannot fill in the reference to '%.200s' (%s): %s", relocation->symbol,
                     relocation->kind.name, cause);
}

#define LINK_REMEDY "give 'code' the binary in place of its listing, or list what nvcc -dlink -cubin makes"

static bool check_kind(const Linker *l, const Relocation *relocation, bool is_in_code) {
    switch (relocation->kind.field) {
    case FIELD_LINKERS:
        return refuse(l, relocation, "this is relocatable code that has not been linked; " LINK_REMEDY);
    case FIELD_UNKNOWN: return refuse(l, relocation, "wsim does not know this kind of relocation");
    default:
        return (relocation->kind.field != FIELD_DATA) == is_in_code ||
               refuse(l, relocation, "this kind of relocation does not belong in its section");
    }
}

static Symbol *variable_of(const Linker *l, const Relocation *relocation) {
    if (relocation->variable != BY_NAME)
        return &l->module->symbols.items[relocation->variable];
    EACH(symbol, l->module->symbols)
        if (strcmp(symbol->name, relocation->symbol) == 0)
            return symbol;
    return NULL;
}

static bool find_variable(const Linker *l, const Relocation *relocation, Symbol *symbol, uint64_t *address) {
    const char *function;
    const Section *section = symbol->section;
    bool is_placed = true;
    if (section_bank(section, &function) == NO_BANK) {
        is_placed = symbol_place(l->loader, symbol, relocation->origin);
        *address = symbol->address;
        return is_placed;
    }
    *address = 0;
    if (relocation->kind.is_generic)
        is_placed = map_constants(
            l->loader, (ConstantBank){.bytes = section->bytes.items, .size = (uint32_t)section->size},
            relocation->origin, address);
    *address += symbol->offset;
    return is_placed;
}

static bool find_function(const Linker *l, const Relocation *relocation, uint64_t *address) {
    const Function *function;
    const Placed *placed = layout_find(&l->layout, relocation->symbol, &function);
    bool is_inside = relocation->addend || relocation->label || relocation->kind.field != FIELD_DATA;
    if (!placed || (function->is_entry && !is_inside)) {
        l->loader->uses_heap |= external_call(external_address(relocation->symbol)) == CALL_MALLOC;
        *address = function ? KERNEL_ADDRESS : external_address(relocation->symbol);
        return *address ||
               refuse(l, relocation,
                      l->module->cubin
                          ? "nothing in this input defines it"
                          : "the listing does not define it; if none of it was cut out, " LINK_REMEDY);
    }
    *address = (uint64_t)placed->start * INSTRUCTION_BYTES;
    if (!relocation->label)
        return true;
    EACH(label, function->source.labels)
        if (strcmp(label->name, relocation->label) == 0) {
            *address += (uint64_t)label->instruction * INSTRUCTION_BYTES;
            return true;
        }
    return refuse(l, relocation,
                  arena_printf(l->loader->arena, "it has no label '%.200s'", relocation->label));
}

// `held` is what the field holds already, which is an addend too.
static bool resolve(const Linker *l, const Relocation *relocation, uint64_t held, uint64_t *value) {
    Symbol *symbol = variable_of(l, relocation);
    uint64_t address = 0;
    bool found =
        symbol ? find_variable(l, relocation, symbol, &address) : find_function(l, relocation, &address);
    *value = (address + (uint64_t)relocation->addend + held) >> relocation->kind.shift;
    return found;
}

// A section is relocated once, whichever kernels use it.
static bool relocate_data(const Linker *l, Section *section) {
    EACH(relocation, section->relocations) {
        uint64_t value, held = 0, size = (uint64_t)relocation->kind.bytes;
        if (relocation->kind.field == FIELD_NONE || section->is_relocated)
            continue;
        if (!check_kind(l, relocation, false))
            return false;
        if (section->size < size || relocation->offset > section->size - size)
            return refuse(l, relocation, "its place lies past the section's end");
        memcpy(&held, section->bytes.items + relocation->offset, size);
        if (!resolve(l, relocation, held, &value))
            return false;
        memcpy(section->bytes.items + relocation->offset, &value, size);
    }
    section->is_relocated = true;
    return true;
}

// Some constant banks serve one function alone.
static bool is_used(const Linker *l, const Section *section) {
    const char *function = NULL;
    section_bank(section, &function);
    bool is_held = !function;
    EACH(placed, l->layout.held)
        is_held = is_held || strcmp(function, placed->function->program.name) == 0;
    return is_held && section_is_data(section);
}

// Their values were copied before the relocations had changed them.
static void copy_first_values(const Linker *l) {
    EACH(symbol, l->module->symbols)
        if (symbol->address && symbol->section->relocations.count)
            memcpy(l->loader->memory + offset_of(symbol->address),
                   symbol->section->bytes.items + symbol->offset, symbol->size);
}

static bool load_module(const Linker *l, Origin origin) {
    l->module->is_loaded = true;
    *APPEND(l->loader->arena, l->loader->modules) = l->module;
    EACH(section, l->module->sections)
        if (section_is_data(*section) && !section_complete(l->loader, *section, origin))
            return false;
    EACH(section, l->module->sections)
        if (is_used(l, *section) && !relocate_data(l, *section))
            return false;
    const char *function;
    EACH(symbol, l->module->symbols)
        if (section_bank(symbol->section, &function) == NO_BANK && !symbol_place(l->loader, symbol, origin))
            return false;
    if (l->loader->memory)
        copy_first_values(l);
    return true;
}

bool module_load(Loader *loader, Module *module, Origin origin) {
    Linker l = {.loader = loader, .module = module};
    layout_of_module(loader->arena, module, &l.layout);
    return module->is_loaded || load_module(&l, origin);
}

// A zero register is an immediate too, but keeps its register's number.
static Operand *relocated_operand(Instruction *in, Field field) {
    Operand *found = NULL;
    for (Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
        if (operand->kind == (field == FIELD_CALL ? OPERAND_TARGET : OPERAND_IMMEDIATE) &&
            (field == FIELD_CALL || operand->index == 0))
            found = operand;
    return found;
}

static bool relocate_code(const Linker *l, const Relocation *relocation, const Placed *placed,
                          Program *program) {
    Field field = relocation->kind.field;
    uint64_t value, at = relocation->offset / INSTRUCTION_BYTES;
    if (field == FIELD_NONE)
        return true;
    if (!check_kind(l, relocation, true))
        return false;
    Operand *operand = at < (uint64_t)placed->function->length
                           ? relocated_operand(&program->code.items[(uint64_t)placed->start + at], field)
                           : NULL;
    if (!operand)
        return refuse(l, relocation, "no instruction at its place takes an address");
    if (!resolve(l, relocation, field == FIELD_CALL ? 0 : operand->value, &value))
        return false;
    operand->value = field == FIELD_CALL ? (uint32_t)value / INSTRUCTION_BYTES : (uint32_t)value;
    return true;
}

static bool append_function(const Linker *l, const Placed *placed, Program *program) {
    // The assembler ends each function with a branch to itself and NOPs; more of the last do no harm.
    while (program->code.count < placed->start) {
        Instruction last = program->code.items[program->code.count - 1];
        *APPEND(l->loader->arena, program->code) = last;
    }
    if (!decode_append(l->loader->arena, &placed->function->source, program, l->loader->error))
        return false;
    const Section *section = module_section(l->module, ".text.", placed->function->program.name);
    for (int i = 0; section && i < section->relocations.count; i++)
        if (!relocate_code(l, &section->relocations.items[i], placed, program))
            return false;
    return true;
}

static bool add_banks(const Linker *l, Origin origin, Code *code) {
    EACH(each, l->module->sections) {
        Section *section = *each;
        const char *function;
        int bank = section_bank(section, &function);
        if (bank == NO_BANK || !is_used(l, section))
            continue;
        if (code->banks[bank].bytes)
            return BAD_INPUT(l->loader->error, origin,
                             "two of this kernel's functions fill constant bank %d, as only unlinked code "
                             "does; " LINK_REMEDY,
                             bank);
        if (!relocate_data(l, section))
            return false;
        code->banks[bank] = (ConstantBank){.bytes = section->bytes.items, .size = (uint32_t)section->size};
    }
    return true;
}

bool link_kernel(Loader *loader, CodeInput *input, Function *kernel, Origin origin, Code *code) {
    Linker l = {.loader = loader, .module = kernel->module};
    if (!l.module)
        return decode_append(loader->arena, &kernel->source, &code->program, loader->error);
    if (!layout_make(input, kernel, &l.layout) || (!l.module->is_loaded && !load_module(&l, origin)))
        return false;
    EACH(placed, l.layout.held)
        if (!append_function(&l, placed, &code->program))
            return false;
    return add_banks(&l, origin, code);
}
