#include "driver/ranges.h"

#include "base/arena.h"

#include <assert.h>
#include <search.h>
#include <stdlib.h>

// Ranges that overlap are equal.
static int compare_ranges(const void *a, const void *b) {
    const AddressRange *first = a, *second = b;
    return (first->start >= second->start + second->size) - (second->start >= first->start + first->size);
}

static void list_as_free(Ranges *ranges, AddressRange *range) {
    range->is_taken = false;
    range->last_free = NULL;
    range->next_free = ranges->first_free;
    if (ranges->first_free)
        ranges->first_free->last_free = range;
    ranges->first_free = range;
}

static void unlist(Ranges *ranges, const AddressRange *range) {
    *(range->last_free ? &range->last_free->next_free : &ranges->first_free) = range->next_free;
    if (range->next_free)
        range->next_free->last_free = range->last_free;
}

void ranges_add(Ranges *ranges, uint64_t start, uint64_t size) {
    AddressRange *range = resized(NULL, sizeof *range);
    *range = (AddressRange){.start = start, .size = size};
    list_as_free(ranges, range);
}

void ranges_free(Ranges *ranges) {
    tdestroy(ranges->taken, free);
    for (AddressRange *next, *range = ranges->first_free; range; range = next) {
        next = range->next_free;
        free(range);
    }
    *ranges = (Ranges){0};
}

// Returns the first `size` bytes as a range of their own. The rest keeps its place among the free ones.
static AddressRange *cut_start(AddressRange *range, uint64_t size) {
    AddressRange *start = resized(NULL, sizeof *start);
    *start = (AddressRange){.start = range->start, .size = size, .before = range->before, .after = range};
    if (range->before)
        range->before->after = start;
    range->before = start;
    range->start += size;
    range->size -= size;
    return start;
}

AddressRange *ranges_take(Ranges *ranges, uint64_t size) {
    assert(size);
    AddressRange *range = ranges->first_free;
    while (range && range->size < size)
        range = range->next_free;
    if (!range)
        return NULL;
    if (range->size > size)
        range = cut_start(range, size);
    else
        unlist(ranges, range);
    range->is_taken = true;
    tsearch(range, &ranges->taken, compare_ranges);
    return range;
}

// Neither is listed.
static void join_with_next(AddressRange *range) {
    AddressRange *next = range->after;
    range->size += next->size;
    range->after = next->after;
    if (next->after)
        next->after->before = range;
    free(next);
}

void ranges_give_back(Ranges *ranges, AddressRange *range) {
    assert(range->is_taken);
    tdelete(range, &ranges->taken, compare_ranges);
    if (range->after && !range->after->is_taken) {
        unlist(ranges, range->after);
        join_with_next(range);
    }
    if (range->before && !range->before->is_taken) {
        range = range->before;
        unlist(ranges, range);
        join_with_next(range);
    }
    list_as_free(ranges, range);
}

AddressRange *ranges_find(const Ranges *ranges, uint64_t address) {
    AddressRange **found =
        tfind(&(AddressRange){.start = address, .size = 1}, &ranges->taken, compare_ranges);
    return found && address != UINT64_MAX ? *found : NULL;
}
