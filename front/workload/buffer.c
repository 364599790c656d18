// A [buffer] section: its type, its size and its first contents.
#include "front/workload/reader.h"

#include <inttypes.h>
#include <string.h>

bool add_buffer(Reader *r, Buffer *buffer, Origin origin) {
    buffer->bytes = buffer->fill.count * (uint64_t)buffer->fill.type->bytes;
    return store_add(r->arena, &r->workload->store, buffer) ||
           BAD_INPUT(r->error, origin, "the buffers together hold at most %d GiB", (int)(BUFFER_SPACE >> 30));
}

bool add_datum(void *client, const Datum *datum, uint64_t *address) {
    Reader *r = client;
    Buffer buffer = {.name = datum->name,
                     .fill = {.kind = datum->bytes ? FILL_REPEAT : FILL_ZERO,
                              .count = datum->size,
                              .pattern = datum->bytes,
                              .pattern_bytes = datum->bytes ? datum->size : 0}};
    bool added =
        read_element_type(r, "u8", datum->origin, &buffer.fill.type) && add_buffer(r, &buffer, datum->origin);
    *address = buffer.address;
    return added;
}

static bool read_count(Reader *r, const IniSection *section, uint64_t whole_bytes, Fill *fill) {
    const IniEntry *count = ini_entry(section, "count");
    uint64_t size = (uint64_t)fill->type->bytes;
    int64_t elements = (int64_t)((whole_bytes ? whole_bytes : BUFFER_SPACE) / size);
    if (whole_bytes && (!elements || (!count && whole_bytes % size)))
        return BAD_INPUT(r->error, section->origin,
                         "'%s' has %" PRIu64 " bytes, which are no whole number of %s", section->name,
                         whole_bytes, fill->type->name);
    if ((count || !whole_bytes) && !(ini_require(section, "count", &count, r->error) &&
                                     read_wide(r, count->value, count, (Range){1, elements}, &elements)))
        return false;
    fill->count = (uint64_t)elements;
    return true;
}

bool read_contents(Reader *r, const IniSection *section, uint64_t whole_bytes, Buffer *buffer) {
    const IniEntry *type, *fill = ini_entry(section, "fill");
    *buffer = (Buffer){.name = section->name};
    if (!ini_require(section, "type", &type, r->error) ||
        !read_element_type(r, type->value, type->origin, &buffer->fill.type) ||
        !read_count(r, section, whole_bytes, &buffer->fill) ||
        !read_flag(r, section, "output", &buffer->output))
        return false;
    buffer->bytes = buffer->fill.count * (uint64_t)buffer->fill.type->bytes;
    return !fill || read_fill(r, fill, &buffer->fill);
}

bool read_buffer(Reader *r, const IniSection *section) {
    static const char *const KEYS[] = {"type",        "count",     "fill",        "output", "copy", "managed",
                                       "read_mostly", "preferred", "accessed_by", "was_at", "heap", NULL};
    Buffer buffer;
    if (strpbrk(section->name, " \t,:+{}()="))
        return BAD_INPUT(r->error, section->origin, "a buffer's name is one word, without any of ,:+{}()=");
    return ini_check_keys(section, KEYS, r->error) && read_contents(r, section, 0, &buffer) &&
           read_transport(r, section, &buffer) &&
           add_buffer(r, &buffer, ini_entry(section, "count")->origin) &&
           read_former_address(r, section, buffer.address, buffer.bytes) && read_heap(r, section, &buffer);
}
