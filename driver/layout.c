#include "driver/layout.h"

#include "base/text/text.h"
#include "isa/external.h"

#include <string.h>

// The driver's functions are left out even where the linker has put them in.
static Function *function_named(const Module *module, const char *name) {
    if (external_address(name))
        return NULL;
    EACH(function, module->functions)
        if (strcmp((*function)->program.name, name) == 0)
            return *function;
    return NULL;
}

static const Placed *place_in(const Places *places, const Function *function) {
    EACH(placed, *places)
        if (placed->function == function)
            return placed;
    return NULL;
}

static bool holds(const Functions *functions, const Function *function) {
    EACH(each, *functions)
        if (*each == function)
            return true;
    return false;
}

static void add_once(Arena *arena, Functions *functions, Function *function) {
    if (function && !function->is_entry && !holds(functions, function))
        *APPEND(arena, *functions) = function;
}

static const Section *code_of(const Function *function) {
    return module_section(function->module, ".text.", function->program.name);
}

// A function names places inside itself to return to, and that makes no pointer to it.
static bool is_pointer(const Section *section, const Relocation *relocation) {
    if (relocation->kind.field == FIELD_DATA)
        return section_is_data(section);
    bool is_own = text_starts_with(section->name, ".text.") &&
                  strcmp(section->name + strlen(".text."), relocation->symbol) == 0;
    return relocation->kind.field == FIELD_IMMEDIATE &&
           !(is_own && (relocation->addend || relocation->label));
}

static void place_pointed(Arena *arena, Layout *layout) {
    const Module *module = layout->module;
    Functions pointed = {0};
    EACH(section, module->sections)
        EACH(relocation, (*section)->relocations)
            if (relocation->variable == BY_NAME && is_pointer(*section, relocation))
                add_once(arena, &pointed, function_named(module, relocation->symbol));
    int start = layout->kernel ? layout->kernel->length : 0;
    EACH(function, module->functions)
        start = (*function)->is_entry ? MAX(start, (*function)->length) : start;
    EACH(function, module->functions)
        if (*function != layout->kernel && holds(&pointed, *function)) {
            *APPEND(arena, layout->pointed) = (Placed){*function, start};
            start += (*function)->length;
        }
}

// Adds all that these call by name, and what those call, and disassembles the lot.
static bool add_callees(CodeInput *input, Functions *reached) {
    for (int i = 0; i < reached->count; i++) {
        const Function *caller = reached->items[i];
        const Section *code = code_of(caller);
        for (int j = 0; code && j < code->relocations.count; j++)
            if (code->relocations.items[j].kind.field == FIELD_CALL)
                add_once(input->arena, reached,
                         function_named(caller->module, code->relocations.items[j].symbol));
    }
    return code_input_disassemble(input, reached);
}

static bool calls_through_pointer(const Functions *functions) {
    EACH(function, *functions)
        EACH(statement, (*function)->source.statements) {
            const char *call = strstr(statement->text, "CALL.ABS");
            if (call && (strstr(call, " R") || strstr(call, " UR")))
                return true;
        }
    return false;
}

void layout_of_module(Arena *arena, const Module *module, Layout *layout) {
    *layout = (Layout){.module = module};
    place_pointed(arena, layout);
}

bool layout_make(CodeInput *input, Function *kernel, Layout *layout) {
    Arena *arena = input->arena;
    *layout = (Layout){.module = kernel->module, .kernel = kernel};
    place_pointed(arena, layout);
    Functions reached = {0};
    *APPEND(arena, reached) = kernel;
    if (!add_callees(input, &reached))
        return false;
    if (calls_through_pointer(&reached))
        EACH(placed, layout->pointed)
            add_once(arena, &reached, placed->function);
    if (!add_callees(input, &reached))
        return false;

    Placed last = *APPEND(arena, layout->held) = (Placed){kernel, 0};
    EACH(placed, layout->pointed)
        if (holds(&reached, placed->function))
            last = *APPEND(arena, layout->held) = *placed;
    EACH(function, reached)
        if (!place_in(&layout->held, *function))
            last = *APPEND(arena, layout->held) = (Placed){*function, last.start + last.function->length};
    return last.start + last.function->length <= INSTRUCTION_LIMIT ||
           BAD_INPUT(input->error, input->file.named_at,
                     "with the functions that it calls, '%.300s' has over %d instructions",
                     kernel->program.name, INSTRUCTION_LIMIT);
}

const Placed *layout_find(const Layout *layout, const char *name, const Function **function) {
    *function = function_named(layout->module, name);
    const Placed *held = place_in(&layout->held, *function);
    return held ? held : place_in(&layout->pointed, *function);
}
