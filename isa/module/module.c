#include "base/text/text.h"
#include "isa/module/reader.h"

#include <stdlib.h>
#include <string.h>

enum { DATA_LIMIT_MIB = 128, RESOURCE_LIMIT = 1 << 30 };

const Attribute *module_attribute(const Module *module, const char *function, AttributeNumber number) {
    EACH(attribute, module->attributes)
        if (attribute->number == number && attribute->function && strcmp(attribute->function, function) == 0)
            return attribute;
    return NULL;
}

Section *module_section(const Module *module, const char *prefix, const char *name) {
    size_t length = strlen(prefix);
    EACH(section, module->sections)
        if (strncmp((*section)->name, prefix, length) == 0 && strcmp((*section)->name + length, name) == 0)
            return *section;
    return NULL;
}

int section_bank(const Section *section, const char **function) {
    static const char PREFIX[] = ".nv.constant";
    if (!text_starts_with(section->name, PREFIX))
        return NO_BANK;
    char *end;
    long bank = strtol(section->name + strlen(PREFIX), &end, 10);
    *function = *end ? end + 1 : NULL;
    // Bank 0 is the launch's to fill.
    return bank > 0 && bank < CONSTANT_BANK_COUNT ? (int)bank : NO_BANK;
}

bool section_is_data(const Section *section) {
    const char *function;
    return section_bank(section, &function) != NO_BANK || text_starts_with(section->name, ".nv.global");
}

static void state(int *resource, int64_t value) {
    if (*resource == NOT_STATED && value >= 0 && value <= RESOURCE_LIMIT)
        *resource = (int)value;
}

static void state_attribute(const Module *module, const char *function, AttributeNumber number,
                            int *resource) {
    const Attribute *attribute = module_attribute(module, function, number);
    if (attribute)
        state(resource, attribute->value[0]);
}

void module_describe(const Module *module, Program *program) {
    const Section *parameters = module_section(module, ".nv.constant0.", program->name);
    const Section *shared = module_section(module, ".nv.shared.", program->name);
    // People cut nvdisasm's listings down to the code, and then an absent section says nothing.
    if (parameters)
        state(&program->constant_bytes, (int64_t)parameters->size);
    if (parameters || shared)
        state(&program->shared_bytes, shared ? (int64_t)shared->size : 0);
    state_attribute(module, program->name, ATTRIBUTE_REGCOUNT, &program->registers_declared);
    state_attribute(module, program->name, ATTRIBUTE_NUM_BARRIERS, &program->barriers);
    state_attribute(module, program->name, ATTRIBUTE_PARAM_CBANK, &program->parameter_base);
    // Of a kernel that recurses, the first is all ones, and only the second says anything.
    state_attribute(module, program->name, ATTRIBUTE_MIN_STACK_SIZE, &program->local_bytes);
    state_attribute(module, program->name, ATTRIBUTE_FRAME_SIZE, &program->local_bytes);
}

void module_begin_attribute(ModuleReader *m, const char *name) {
    static const char PREFIX[] = ".nv.info.";
    m->attribute = APPEND(m->arena, m->module->attributes);
    *m->attribute = attribute_named(name);
    if (text_starts_with(m->section->name, PREFIX))
        m->attribute->function = m->section->name + strlen(PREFIX);
}

Section *module_add_section(ModuleReader *m, const char *name) {
    Section *section = *APPEND(m->arena, m->module->sections) = NEW(m->arena, Section, 1);
    section->name = name;
    return section;
}

bool module_add_bytes(ModuleReader *m, uint64_t value, uint64_t count) {
    Section *section = m->section;
    if (count > (uint64_t)((DATA_LIMIT_MIB << 20) - section->bytes.count))
        return BAD_INPUT(m->error, m->origin, "a section's first values take at most %d MiB", DATA_LIMIT_MIB);
    for (; count; count--, value >>= 8)
        *APPEND(m->arena, section->bytes) = (uint8_t)value;
    return true;
}
