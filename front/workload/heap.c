// What a workload's kernels allocate from: a buffer that says so, or else one of the config's size.
#include "front/workload/reader.h"

#include <string.h>

static bool read_block(Reader *r, char *text, const IniEntry *entry, Heap *heap) {
    char *colon = strchr(text, ':');
    if (!colon)
        return BAD_INPUT(r->error, entry->origin, "'heap' is 'empty', or its blocks as START:BYTES, ...");
    *colon = '\0';
    const HeapBlock *last = heap->blocks.count ? &heap->blocks.items[heap->blocks.count - 1] : NULL;
    int64_t first_free = last ? (int64_t)(last->offset + last->bytes) : 0, offset = 0, bytes = 0;
    if (!read_wide(r, text, entry, (Range){first_free, (int64_t)heap->bytes}, &offset) ||
        !read_wide(r, colon + 1, entry, (Range){1, (int64_t)heap->bytes - offset}, &bytes))
        return false;
    *APPEND(r->arena, heap->blocks) = (HeapBlock){(uint64_t)offset, (uint64_t)bytes};
    return (offset | bytes) % HEAP_ALIGNMENT == 0 ||
           BAD_INPUT(r->error, entry->origin, "a block's start and bytes are multiples of %d",
                     HEAP_ALIGNMENT);
}

bool read_heap(Reader *r, const IniSection *section, const Buffer *buffer) {
    const IniEntry *entry = ini_entry(section, "heap");
    Heap *heap = &r->workload->heap;
    if (!entry)
        return true;
    if (heap->address)
        return BAD_INPUT(r->error, entry->origin, "another buffer is the heap already");
    *heap = (Heap){.address = buffer->address, .bytes = buffer->bytes};
    if (strcasecmp(entry->value, "empty") == 0)
        return true;
    TextList blocks = text_split(r->arena, entry->value, ",");
    EACH(block, blocks)
        if (!read_block(r, arena_printf(r->arena, "%s", *block), entry, heap))
            return false;
    return true;
}

bool add_heap(Reader *r) {
    Heap *heap = &r->workload->heap;
    if (heap->address || !r->loader.uses_heap)
        return true;
    heap->bytes = (uint64_t)r->config->call.heap;
    Datum datum = {.name = "the heap", .size = heap->bytes, .origin = {r->workload->file, 0}};
    return add_datum(r, &datum, &heap->address);
}
