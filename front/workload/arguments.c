// A launch's `args`, laid out as C does.
#include "front/workload/reader.h"

#include <string.h>

enum { NESTING_LIMIT = 16 };

typedef struct {
    Reader *r;
    const IniEntry *entry;
} Arguments;

static bool put(const Arguments *a, Parameters *into, const void *bytes, int size, int alignment) {
    int at = (int)round_up(into->size, alignment);
    if (at + size > PARAMETER_LIMIT)
        return BAD_INPUT(a->r->error, a->entry->origin, "the arguments take at most %d bytes",
                         PARAMETER_LIMIT);
    memcpy(into->bytes + at, bytes, (size_t)size);
    into->size = at + size;
    *APPEND(a->r->arena, into->places) = (Place){at, size};
    return true;
}

// NAME, or NAME + ELEMENTS. A variable's elements are bytes.
static bool read_address(const Arguments *a, const char *text, uint64_t *address) {
    Reader *r = a->r;
    const char *plus = strchr(text, '+');
    const char *name = text_trim(arena_copy(r->arena, text, plus ? (size_t)(plus - text) : strlen(text)));
    const Buffer *buffer = store_spelt(&r->workload->store, name, a->entry->origin, &(Error){0});
    const Symbol *symbol = buffer ? NULL : symbol_named(r, name);
    if (!buffer && !symbol) {
        store_spelt(&r->workload->store, name, a->entry->origin, r->error);
        error_append(r->error, "; a value needs its type, as in i32:%.40s",
                     strspn(name, "-0123456789") ? name : "7");
        return false;
    }
    int64_t offset = 0, count = (int64_t)(buffer ? buffer->fill.count : symbol->size);
    if (plus && !read_wide(r, plus + 1, a->entry, (Range){0, count}, &offset))
        return false;
    if (symbol && !symbol_address(r, symbol, a->entry->origin, address))
        return false;
    *address = buffer ? buffer->address + (uint64_t)(offset * buffer->fill.type->bytes)
                      : *address + (uint64_t)offset;
    return true;
}

static bool read_list(const Arguments *a, const char *text, int depth, Parameters *into, int *alignment);

// {A, B, ...} is laid out as a C structure; a number before the brace asks for that alignment.
static bool read_structure(const Arguments *a, const char *text, int depth, Parameters *into,
                           int *alignment) {
    Reader *r = a->r;
    const char *open = strchr(text, '{'), *close = text + strlen(text) - 1;
    if (*close != '}' || depth == NESTING_LIMIT)
        return BAD_INPUT(r->error, a->entry->origin, "a structure is {A, B, ...}, nested at most %d deep",
                         NESTING_LIMIT);
    int64_t asked = 1;
    if (open > text && !expression_evaluate(arena_copy(r->arena, text, (size_t)(open - text)), a->entry, NULL,
                                            (Range){1, 128}, &asked, r->error))
        return false;
    if (asked & (asked - 1))
        return BAD_INPUT(r->error, a->entry->origin, "a structure's alignment is a power of two");
    Parameters *members = NEW(r->arena, Parameters, 1);
    *alignment = (int)asked;
    if (!read_list(a, arena_copy(r->arena, open + 1, (size_t)(close - open - 1)), depth + 1, members,
                   alignment))
        return false;
    return put(a, into, members->bytes, (int)round_up(MAX(members->size, 1), *alignment), *alignment);
}

static bool read_one(const Arguments *a, const char *text, int depth, Parameters *into, int *alignment) {
    Reader *r = a->r;
    if (!*text)
        return BAD_INPUT(r->error, a->entry->origin, "an argument is missing between two commas");
    if (strchr(text, '{'))
        return read_structure(a, text, depth, into, alignment);
    const char *colon = strchr(text, ':');
    uint64_t bits;
    *alignment = sizeof bits;
    if (!colon)
        return ((bits = texture_handle(r, text)) || read_address(a, text, &bits)) &&
               put(a, into, &bits, sizeof bits, sizeof bits);
    const ElementType *type;
    if (!read_element_type(r, text_trim(arena_copy(r->arena, text, (size_t)(colon - text))), a->entry->origin,
                           &type) ||
        !read_element(r, colon + 1 + strspn(colon + 1, " \t"), a->entry, type, &bits))
        return false;
    *alignment = type->bytes;
    return put(a, into, &bits, type->bytes, type->bytes);
}

// Raises `*alignment` to that of the strictest item.
static bool read_list(const Arguments *a, const char *text, int depth, Parameters *into, int *alignment) {
    TextList items = text_split(a->r->arena, text, ",");
    EACH(item, items) {
        int own = 1;
        if (!read_one(a, *item, depth, into, &own))
            return false;
        *alignment = MAX(*alignment, own);
    }
    return true;
}

bool read_arguments(Reader *r, const IniEntry *entry, Parameters *parameters) {
    int alignment = 1;
    return !entry || read_list(&(Arguments){r, entry}, entry->value, 0, parameters, &alignment);
}
