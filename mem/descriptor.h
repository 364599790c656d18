// Cache descriptors: the 64-bit words with which an access asks L2 for an eviction priority. `createpolicy`
// makes one, and the driver puts another into constant bank 0 for a stream's access policy window. Their bits
// were read off validate/timers/descriptors.csv.
#ifndef MEM_DESCRIPTOR_H
#define MEM_DESCRIPTOR_H

#include "mem/line.h"

enum {
    WINDOW_PAGE_BYTES = 4096,
    WINDOW_PAGES_AT = 37, // the first page's number lies below
    WINDOW_PAGES_BITS = 15,
    SHARE_AT = 52,
    SHARE_BITS = 4,
    SHARES = 1 << SHARE_BITS,
    OTHERS_FIRST_AT = 56, // the lines outside the share are evicted first
    PRIORITY_AT = 57,
    IS_RANGE_AT = 59,
    IS_CREATED_AT = 60,
};

// `ratio` of the window's lines get `priority`.
static inline uint64_t descriptor_of_window(uint64_t base, uint64_t bytes, double ratio, Priority priority,
                                            bool others_first) {
    uint64_t pages = MIN((bytes + WINDOW_PAGE_BYTES - 1) / WINDOW_PAGE_BYTES, low_bits(WINDOW_PAGES_BITS));
    uint64_t share = MIN((uint64_t)(ratio * SHARES), SHARES - 1);
    if (!pages)
        return 0;
    return (uint64_t)priority << PRIORITY_AT | (uint64_t)others_first << OTHERS_FIRST_AT | share << SHARE_AT |
           pages << WINDOW_PAGES_AT | (base / WINDOW_PAGE_BYTES & low_bits(WINDOW_PAGES_AT));
}

// The range of `createpolicy.range` has not been decoded, so such a descriptor changes nothing.
static inline Priority descriptor_priority(uint64_t descriptor, Line line) {
    uint64_t share = descriptor >> SHARE_AT & low_bits(SHARE_BITS);
    if (descriptor >> IS_RANGE_AT & 1)
        return EVICT_UNCHANGED;
    if (descriptor >> IS_CREATED_AT & 1 || share == SHARES - 1)
        share++;
    if (!(descriptor >> IS_CREATED_AT & 1)) {
        Line first = line_of((descriptor & low_bits(WINDOW_PAGES_AT)) * WINDOW_PAGE_BYTES);
        uint64_t pages = descriptor >> WINDOW_PAGES_AT & low_bits(WINDOW_PAGES_BITS);
        if (line - first >= pages * (WINDOW_PAGE_BYTES / LINE_BYTES))
            return EVICT_UNCHANGED;
    }
    if (splitmix64(line) % SHARES < share)
        return (Priority)(descriptor >> PRIORITY_AT & 3);
    return descriptor >> OTHERS_FIRST_AT & 1 ? EVICT_FIRST : EVICT_UNCHANGED;
}

#endif
