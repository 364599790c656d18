// Replacement policies, for L1 and L2. The cache fills its empty ways and honours eviction priorities; a
// policy only chooses among the ways that are left. A new one is a file here and a row in replacements.def,
// or a shared object; see docs/memory-policies.md.
#ifndef MEM_REPLACE_REPLACEMENT_H
#define MEM_REPLACE_REPLACEMENT_H

#include "base/bits.h"
#include "base/keys.h"

#include <stdbool.h>

// Shared objects are built against this file and base/keys.h. Raise this with any change to their types.
enum { REPLACEMENT_INTERFACE = 1 };

enum { BYPASS = -1 };

// A bit for each way of a set.
typedef uint64_t WayMask;

typedef enum { CACHE_READ, CACHE_WRITE, CACHE_ATOMIC, CACHE_PREFETCH } CacheAccessKind;

typedef struct {
    Cycle cycle;
    uint32_t line; // the number of the 128-byte line
    CacheAccessKind kind;
    int sm;
    int pc; // of its instruction, in instructions and modulo 65,536
} CacheAccess;

typedef struct {
    int ways;
    uint32_t number;      // in its L1, or in its slice of L2
    uint8_t *marks;       // a byte for each way, which is the policy's own and zero at first
    const uint32_t *tags; // for each way, its line plus one, or 0 while it is empty
    uint64_t seed;        // follows from the run's, and differs from every other cache's
    const void *params;
    void *state; // each L1, and each slice of L2, has its own
} CacheSet;

typedef struct {
    const char *name, *summary;
    const Key *keys; // optional; they fill a structure of `params_size` bytes
    size_t params_size;
    const void *defaults; // that structure, for a shared object
    size_t state_size;    // zero at first

    // The access has missed in a full set. Returns one of `candidates`, which is never empty, or BYPASS to
    // serve the access without keeping its line.
    int (*victim)(const CacheSet *set, WayMask candidates, const CacheAccess *access);
    // Optional. The access has found its line in this way, or has just been given the way.
    void (*touch)(const CacheSet *set, int way, bool is_hit, const CacheAccess *access);
} Replacement;

// Ends the source of a shared object: EXPORT_REPLACEMENT(.name = "mine", .victim = victim);
#define EXPORT_REPLACEMENT(...)                                                                          \
    __attribute__((visibility("default"))) const int wsim_replacement_interface = REPLACEMENT_INTERFACE; \
    __attribute__((visibility("default"))) const Replacement wsim_replacement = {__VA_ARGS__}

#endif
