// Where a module's data lies.
#include "driver/loader.h"

#include "base/text/mangled.h"
#include "base/text/text.h"
#include "mem/line.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_VALUES_LIMIT = 256 << 20 };

void warn(Loader *loader, Origin origin, const char *format, ...) {
    Error warning;
    char text[ERROR_TEXT_SIZE / 2];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    error_set(&warning, STATUS_OK, origin, "warning: %s", text);
    text_add_once(loader->arena, loader->warnings, warning.text);
}

// A pointer to a __constant__ variable leads to the bank in global memory.
bool map_constants(Loader *loader, ConstantBank bank, Origin origin, uint64_t *address) {
    EACH(mapped, loader->mapped_banks)
        if (mapped->bytes == bank.bytes) {
            *address = mapped->address;
            return true;
        }
    Datum datum = {
        .name = "the __constant__ variables", .bytes = bank.bytes, .size = bank.size, .origin = origin};
    if (!loader->place(loader->client, &datum, address))
        return false;
    const uint8_t *bytes = loader->memory ? loader->memory + offset_of(*address) : bank.bytes;
    *APPEND(loader->arena, loader->mapped_banks) = (MappedBank){bytes, *address};
    return true;
}

// Then a copy to a __constant__ variable is one like any other.
static bool move_to_memory(Loader *loader, Section *section, Origin origin) {
    uint64_t address;
    if (!section->size)
        return true;
    if (!map_constants(loader, (ConstantBank){.bytes = section->bytes.items, .size = (uint32_t)section->size},
                       origin, &address))
        return false;
    section->bytes.items = loader->memory + offset_of(address);
    return true;
}

bool section_complete(Loader *loader, Section *section, Origin origin) {
    const char *function;
    bool is_bank = section_bank(section, &function) != NO_BANK;
    if (!is_bank && !section->bytes.count && !section->relocations.count)
        return true;
    int limit = is_bank ? CONSTANT_BANK_BYTES : FIRST_VALUES_LIMIT;
    if (section->size > (uint64_t)limit || section->size < (uint64_t)section->bytes.count)
        return BAD_INPUT(loader->error, origin,
                         "%.200s must hold at most its stated size, and at most %d bytes", section->name,
                         limit);
    uint8_t *bytes = NEW(loader->arena, uint8_t, section->size);
    if (section->bytes.items)
        memcpy(bytes, section->bytes.items, (size_t)section->bytes.count);
    section->bytes.items = bytes;
    section->bytes.count = section->bytes.capacity = (int)section->size;
    return !is_bank || !loader->memory || move_to_memory(loader, section, origin);
}

bool symbol_place(Loader *loader, Symbol *symbol, Origin origin) {
    if (symbol->address || !symbol->size)
        return true;
    const uint8_t *bytes = symbol->section->bytes.items;
    Datum datum = {.name = mangled_readable(loader->arena, symbol->name),
                   .bytes = bytes ? bytes + symbol->offset : NULL,
                   .size = symbol->size,
                   .is_managed = symbol->is_managed,
                   .origin = origin};
    return loader->place(loader->client, &datum, &symbol->address);
}
