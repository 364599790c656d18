// The [symbol] sections, which stand for the host's copies to __constant__ and __device__ variables.
#include "base/text/mangled.h"
#include "base/text/nearest.h"
#include "front/workload/kernel/kernel.h"
#include "isa/operand.h"

#include <string.h>

static void write_contents(const Buffer *contents, uint8_t *bytes) {
    memset(bytes, 0, contents->bytes);
    fill_elements(&contents->fill, 0, contents->fill.count, bytes);
}

static void keep_first_values(const Fill *first, Fill *fill) {
    fill->kind = first->kind;
    fill->pattern = first->pattern;
    fill->pattern_bytes = first->pattern_bytes;
}

const Symbol *symbol_named(const Reader *r, const char *name) {
    EACH(module, r->loader.modules)
        EACH(symbol, (*module)->symbols)
            if (symbol->size && strcmp(symbol->name, name) == 0)
                return symbol;
    return NULL;
}

static bool is_constant(const Symbol *symbol) {
    const char *function;
    return section_bank(symbol->section, &function) != NO_BANK;
}

bool symbol_address(Reader *r, const Symbol *symbol, Origin origin, uint64_t *address) {
    *address = symbol->address;
    if (!is_constant(symbol))
        return true;
    ConstantBank bank = {.bytes = symbol->section->bytes.items, .size = (uint32_t)symbol->section->size};
    bool is_mapped = map_constants(&r->loader, bank, origin, address);
    *address += symbol->offset;
    return is_mapped;
}

static bool set_symbol(Reader *r, const IniSection *section, const Symbol *symbol) {
    Buffer contents;
    uint64_t address;
    int files_before = r->files.count;
    if (!read_contents(r, section, symbol->size, &contents))
        return false;
    if (ini_entry(section, "was_at") && !(symbol_address(r, symbol, section->origin, &address) &&
                                          read_former_address(r, section, address, symbol->size)))
        return false;
    if (is_constant(symbol)) {
        uint8_t *in_bank = symbol->section->bytes.items + symbol->offset;
        if (ini_entry(section, "fill"))
            write_contents(&contents, in_bank);
        if (r->files.count > files_before)
            r->files.items[files_before].bytes = in_bank;
        return true;
    }
    if (contents.bytes != symbol->size)
        return BAD_INPUT(r->error, section->origin,
                         "a __device__ variable is filled whole, and '%s' has %llu bytes; leave 'count' out",
                         section->name, (unsigned long long)symbol->size);
    contents.address = symbol->address;
    EACH(buffer, r->workload->store.buffers)
        if (buffer->address == symbol->address) {
            if (!ini_entry(section, "fill"))
                keep_first_values(&buffer->fill, &contents.fill);
            *buffer = contents;
        }
    return true;
}

static bool set_named(Reader *r, const IniSection *section) {
    Nearest nearest = {.word = section->name};
    bool found = false;
    EACH(module, r->loader.modules) {
        const Symbol *match = NULL;
        EACH(symbol, (*module)->symbols) {
            nearest_offer(&nearest, mangled_readable(r->arena, symbol->name));
            if (!symbol->size || (strcmp(symbol->name, section->name) != 0 &&
                                  !mangled_answers_to(symbol->name, section->name)))
                continue;
            if (match)
                return BAD_INPUT(r->error, section->origin,
                                 "this fits both '%s' and '%s'; write one of these", match->name,
                                 symbol->name);
            match = symbol;
        }
        if (match && !set_symbol(r, section, match))
            return false;
        found |= match != NULL;
    }
    if (found)
        return true;
    nearest_report(&nearest, "symbol", section->origin, r->error);
    if (!r->loader.modules.count)
        error_append(r->error,
                     "; these listings show no variables, so give 'code' the cubin or the output of "
                     "cuobjdump -elf -sass, or say where this one lies with 'at' or 'pointer_at'");
    return false;
}

// A bank that is made here ends with its last variable. The words between its variables are not known.
static void put_in_bank(Reader *r, ConstantBank *bank, uint32_t offset, const uint8_t *bytes, uint32_t size) {
    static const char GAP[] = "a constant that no [symbol] gives; add one with that 'at' or 'pointer_at'";
    uint32_t whole = MAX(bank->size, offset + size), words = (uint32_t)divide_up(whole, 4);
    uint8_t *copy = NEW(r->arena, uint8_t, whole);
    const char **doubts = NEW(r->arena, const char *, words);
    if (bank->bytes)
        memcpy(copy, bank->bytes, bank->size);
    memcpy(copy + offset, bytes, size);
    for (uint32_t at = 0; at < whole; at += 4) {
        const char *before = at < bank->size ? constant_doubt(bank, at, 1) : GAP;
        bool is_given = at + 4 > offset && at < offset + size;
        doubts[at / 4] = is_given ? NULL : before;
    }
    *bank = (ConstantBank){.bytes = copy, .size = whole, .doubted_bytes = whole, .doubts = doubts};
}

// For listings that show only code: the user says where the code looks for the variable, or for its address.
static bool set_placed(Reader *r, const IniSection *section, const IniEntry *place, bool is_pointer) {
    const IniEntry *kernel = ini_entry(section, "kernel");
    Buffer contents;
    Operand at;
    if (!read_contents(r, section, 0, &contents) || (is_pointer && !add_buffer(r, &contents, place->origin)))
        return false;
    uint64_t size = is_pointer ? sizeof contents.address : contents.bytes;
    if (!operand_parse(place->value, &at) || at.kind != OPERAND_CONSTANT || !at.bank ||
        is_indexed_constant(&at) || at.value > CONSTANT_BANK_BYTES || at.value + size > CONSTANT_BANK_BYTES)
        return BAD_INPUT(r->error, place->origin,
                         "'%s' is a place such as c[0x3][0x0], not in bank 0, with room in the bank's 64 KiB",
                         place->key);
    uint8_t *bytes = NEW(r->arena, uint8_t, size);
    if (is_pointer)
        memcpy(bytes, &contents.address, size);
    else
        write_contents(&contents, bytes);

    Nearest nearest = {.word = kernel ? kernel->value : ""};
    bool found = false;
    EACH(launch, r->workload->launches) {
        nearest_offer(&nearest, launch->name);
        if (kernel ? strcmp(kernel->value, launch->name) != 0 : launch->function->module != NULL)
            continue;
        ConstantBank *bank = &launch->code_of_warp[0]->banks[at.bank];
        put_in_bank(r, bank, (uint32_t)at.value, bytes, (uint32_t)size);
        found = true;
    }
    if (!found && !kernel)
        return BAD_INPUT(r->error, place->origin, "the code says where its variables lie; remove '%s'",
                         place->key);
    return found || UNKNOWN_NAME(&nearest, "kernel", kernel->origin, r->error);
}

bool read_symbol(Reader *r, const IniSection *section) {
    static const char *const KEYS[] = {"type",       "count",  "fill",   "output", "at",
                                       "pointer_at", "kernel", "was_at", NULL};
    const IniEntry *at = ini_entry(section, "at"), *pointer_at = ini_entry(section, "pointer_at");
    if (!ini_check_keys(section, KEYS, r->error))
        return false;
    if (at && pointer_at)
        return BAD_INPUT(
            r->error, at->origin,
            "give 'at' for a __constant__ variable or 'pointer_at' for a __device__ one, not both");
    if ((at || pointer_at) && ini_entry(section, "was_at"))
        return BAD_INPUT(r->error, section->origin, "'was_at' needs code that says where its variables lie");
    if (at || pointer_at)
        return set_placed(r, section, at ? at : pointer_at, !at);
    if (ini_entry(section, "kernel"))
        return BAD_INPUT(r->error, section->origin, "'kernel' goes with 'at' or 'pointer_at'");
    return set_named(r, section);
}
