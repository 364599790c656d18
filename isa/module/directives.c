// nvdisasm: each section as an assembler's source, with labels and .byte, .word and .zero directives.
#include "base/text/text.h"
#include "isa/module/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void directives_begin_section(ModuleReader *m, const char *name) {
    m->section = module_add_section(m, name);
    m->symbol = NULL;
    m->attribute = NULL;
}

// A sum of a symbol, a label and numbers. Inside `fun@KIND(...)`, it is of that kind and not of the usual
// one, but for `fun@fdesc(...)`, which only says that the symbol is a kernel.
static void add_relocation(ModuleReader *m, const char *text, uint64_t offset, const char *kind) {
    const char *named = strstr(text, "fun@");
    if (named) {
        named += strlen("fun@");
        text = named + strcspn(named, "(");
        if (!text_starts_with(named, "fdesc("))
            kind = arena_copy(m->arena, named, (size_t)(text - named));
    }
    Relocation relocation = {
        .offset = offset, .kind = relocation_kind_named(kind), .variable = BY_NAME, .origin = m->origin};
    char *terms = arena_printf(m->arena, "%s", text);
    for (char *rest, *term = strtok_r(terms, "()+` ", &rest); term; term = strtok_r(NULL, "()+` ", &rest))
        if (isdigit((unsigned char)*term))
            relocation.addend = (int64_t)((uint64_t)relocation.addend + strtoull(term, NULL, 0));
        else if (strstr(term, "@srel"))
            relocation.label = arena_copy(m->arena, term, strcspn(term, "@"));
        else
            relocation.symbol = term;
    // A jump table's labels are those of the function that its section is named after.
    if (!relocation.symbol)
        section_bank(m->section, &relocation.symbol);
    if (relocation.symbol)
        *APPEND(m->arena, m->section->relocations) = relocation;
}

const char *directives_relocate(ModuleReader *m, const char *text, uint64_t offset) {
    const char *low = strstr(text, "32@lo("), *high = strstr(text, "32@hi(");
    const char *call = strstr(text, "CALL.ABS") ? strchr(text, '`') : NULL;
    const char *start = low ? low : high ? high : call;
    if (!start)
        return text;
    size_t length = strcspn(start, ",");
    const char *sum = start + strcspn(start, "(");
    add_relocation(m, arena_copy(m->arena, sum, strcspn(sum, ",")), offset,
                   low    ? "R_CUDA_ABS32_LO_32"
                   : high ? "R_CUDA_ABS32_HI_32"
                          : "R_CUDA_ABS47_34");
    return arena_printf(m->arena, "%.*s0x0%s", (int)(start - text), text, start + length);
}

static bool add_value(ModuleReader *m, uint64_t value, uint64_t bytes) {
    Section *section = m->section;
    if (bytes > UINT64_MAX / 2 - section->size)
        return BAD_INPUT(m->error, m->origin, "no section is this large");
    // Zeros are left out until something follows them.
    if (value && section_is_data(section) &&
        !(module_add_bytes(m, 0, section->size - (uint64_t)section->bytes.count) &&
          module_add_bytes(m, value, bytes)))
        return false;
    section->size += bytes;
    if (m->symbol)
        m->symbol->size += bytes;
    return true;
}

static void add_to_attribute(ModuleReader *m, const char *item, uint64_t bytes) {
    static const char INDEX[] = "index@(";
    if (text_starts_with(item, INDEX) && attribute_names_function(m->attribute))
        m->attribute->function =
            arena_copy(m->arena, item + strlen(INDEX), strcspn(item + strlen(INDEX), ")"));
    uint64_t value = strtoull(item, NULL, 0);
    for (; bytes && m->attribute_size < ATTRIBUTE_BYTES; bytes--, value >>= 8)
        m->attribute_bytes[m->attribute_size++] = (uint8_t)value;
    attribute_read_values(m->attribute, m->attribute_bytes);
}

static bool read_values(ModuleReader *m, char *items, uint64_t bytes) {
    for (char *rest, *item = strtok_r(items, ",", &rest); item; item = strtok_r(NULL, ",", &rest)) {
        item = text_trim(item);
        if (m->attribute)
            add_to_attribute(m, item, bytes);
        bool is_number = isdigit((unsigned char)*item) && !strchr(item, '@');
        if (!is_number && section_is_data(m->section))
            add_relocation(m, item, m->section->size, arena_printf(m->arena, "R_CUDA_%d", 8 * (int)bytes));
        if (!add_value(m, is_number ? strtoull(item, NULL, 0) : 0, bytes))
            return false;
    }
    return true;
}

// A variable runs from its own label to the next that marks another place, or another variable.
static void read_label(ModuleReader *m, const char *label) {
    if (m->announced && strcmp(label, m->announced) == 0 && section_is_data(m->section))
        *(m->symbol = APPEND(m->arena, m->module->symbols)) =
            (Symbol){.name = label, .section = m->section, .offset = m->section->size};
    else if (m->symbol && m->symbol->size)
        m->symbol = NULL;
}

static bool add_zeros(ModuleReader *m, uint64_t bytes) {
    if (m->attribute)
        add_to_attribute(m, "0", bytes);
    return add_value(m, 0, bytes);
}

static bool read_directive(ModuleReader *m, const char *name, char *rest) {
    static const char *const SIZED[] = {".byte", ".short", ".word", ".dword"};
    for (int i = 0; i < COUNT_OF(SIZED); i++)
        if (strcmp(name, SIZED[i]) == 0)
            return read_values(m, rest, 1U << i);
    uint64_t number = strtoull(rest, NULL, 0);
    if (strcmp(name, ".zero") == 0)
        return add_zeros(m, number);
    if (strcmp(name, ".align") == 0 && number)
        return add_value(m, 0, (number - m->section->size % number) % number);
    if (strcmp(name, ".type") == 0 && strstr(rest, "@object"))
        m->announced = arena_copy(m->arena, rest, strcspn(rest, ", \t"));
    return true;
}

bool directives_read(ModuleReader *m, char *line) {
    const char *attribute = strstr(line, "nvinfo : ");
    if (attribute && text_starts_with(m->section->name, ".nv.info")) {
        module_begin_attribute(m, attribute + strlen("nvinfo : "));
        memset(m->attribute_bytes, 0, sizeof m->attribute_bytes);
        m->attribute_size = 0;
        return true;
    }
    char *after_address = text_starts_with(line, "/*") ? strstr(line, "*/") : NULL;
    if (after_address) {
        if (section_is_data(m->section) && strtoull(line + 2, NULL, 16) != m->section->size)
            return BAD_INPUT(m->error, m->origin, "the address should be %04llx; are lines missing above?",
                             (unsigned long long)m->section->size);
        line = text_trim(after_address + 2);
    }
    // A demangled label has colons of its own.
    char *end = line + strcspn(line, " \t");
    char *rest = text_trim(end);
    *end = '\0';
    if (!text_ends_with(line, ":"))
        return !*rest || read_directive(m, line, rest);
    end[-1] = '\0';
    read_label(m, line);
    return true;
}
