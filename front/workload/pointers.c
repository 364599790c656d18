// Pointers in the files of a workload. They were written for the addresses that `was_at` gives, and are moved
// to where those buffers and variables lie now.
#include "front/workload/reader.h"

#include <stdlib.h>
#include <string.h>

bool read_former_address(Reader *r, const IniSection *section, uint64_t address, uint64_t bytes) {
    const IniEntry *entry = ini_entry(section, "was_at");
    int64_t former = 0;
    if (!entry)
        return true;
    if (!read_wide(r, entry->value, entry, (Range){1, INT64_MAX}, &former))
        return false;
    *APPEND(r->arena, r->moves) = (Move){(uint64_t)former, address, bytes, entry->origin};
    return true;
}

static int by_former_address(const void *a, const void *b) {
    const Move *first = a, *second = b;
    return (first->from > second->from) - (first->from < second->from);
}

static int against_move(const void *address, const void *item) {
    const Move *move = item;
    uint64_t at = *(const uint64_t *)address;
    return at < move->from ? -1 : at - move->from >= move->bytes;
}

static const Move *move_of(const Reader *r, uint64_t address) {
    return bsearch(&address, r->moves.items, (size_t)r->moves.count, sizeof(Move), against_move);
}

// A pointer may lie just past its array.
static void move_pointer(const Reader *r, uint8_t *word) {
    uint64_t pointer;
    memcpy(&pointer, word, sizeof pointer);
    const Move *move = move_of(r, pointer);
    if (!move && !(move = move_of(r, pointer - 1)))
        return;
    pointer += move->to - move->from;
    memcpy(word, &pointer, sizeof pointer);
}

bool move_pointers(Reader *r) {
    if (!r->moves.count)
        return true;
    qsort(r->moves.items, (size_t)r->moves.count, sizeof(Move), by_former_address);
    for (const Move *move = r->moves.items + 1; move < r->moves.items + r->moves.count; move++)
        if (move->from - move[-1].from < move[-1].bytes)
            return BAD_INPUT(r->error, move->origin, "this address lies in what line %d places",
                             move[-1].origin.line);
    EACH(file, r->files)
        for (uint64_t at = 0; at + sizeof(uint64_t) <= file->size; at += sizeof(uint64_t))
            move_pointer(r, file->bytes + at);
    return true;
}
