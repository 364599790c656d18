// Handing out parts of a stretch of addresses: the GPU's memory, a buffer that small allocations share, or
// the heap.
#ifndef DRIVER_RANGES_H
#define DRIVER_RANGES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct AddressRange {
    uint64_t start, size;
    void *owner; // the taker's, for any use
    bool is_taken;
    struct AddressRange *before, *after;        // its neighbours
    struct AddressRange *last_free, *next_free; // if it is free
} AddressRange;

// All zero has no addresses.
typedef struct {
    AddressRange *first_free;
    void *taken; // a tree for tsearch
} Ranges;

// Adds addresses. No range ever spans two such stretches.
void ranges_add(Ranges *ranges, uint64_t start, uint64_t size);
void ranges_free(Ranges *ranges);

// Takes the start of the first free range that is large enough, of which the latest to be given back come
// first. NULL if there is none.
AddressRange *ranges_take(Ranges *ranges, uint64_t size);
void ranges_give_back(Ranges *ranges, AddressRange *range);
// The taken range that holds an address, or NULL.
AddressRange *ranges_find(const Ranges *ranges, uint64_t address);

#endif
