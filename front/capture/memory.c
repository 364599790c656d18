// A captured launch's memory in the store, at the addresses that it had on the GPU. Its place in the store is
// an address's low bits.
#include "front/capture/capture.h"

#include <inttypes.h>
#include <stdlib.h>

enum { STORE_REGIONS = BASE_ALIGNMENT / REGION_BYTES };

static GpuBytes regions_around(GpuBytes stretch) {
    uint64_t start = stretch.address / REGION_BYTES * REGION_BYTES;
    return (GpuBytes){start,
                      (uint64_t)round_up((int64_t)(stretch.address + stretch.bytes - start), REGION_BYTES)};
}

GpuBytes capture_free_addresses(const Capture *capture) {
    Arena arena = {0};
    bool *is_used = NEW(&arena, bool, STORE_REGIONS);
    EACH(launch, capture->launches)
        EACH(allocation, launch->memory) {
            GpuBytes regions = regions_around(allocation->stretch);
            for (uint64_t at = 0; at < regions.bytes; at += REGION_BYTES)
                is_used[offset_of(regions.address + at) / REGION_BYTES] = true;
        }
    GpuBytes longest = {0}, run = {LIVE_BASE, 0};
    for (uint64_t at = 0; at < BUFFER_SPACE; at += REGION_BYTES) {
        run = is_used[at / REGION_BYTES] ? (GpuBytes){LIVE_BASE + at + REGION_BYTES, 0}
                                         : (GpuBytes){run.address, run.bytes + REGION_BYTES};
        longest = run.bytes > longest.bytes ? run : longest;
    }
    arena_free(&arena);
    return longest.bytes ? longest : (GpuBytes){LIVE_BASE, 2 * (uint64_t)REGION_BYTES};
}

static int by_address(const void *a, const void *b) {
    uint64_t first = ((const Buffer *)a)->address, second = ((const Buffer *)b)->address;
    return (first > second) - (first < second);
}

// As on the GPU, whole regions are there, and an array may run on from one allocation into the next.
static void find_buffers(Arena *arena, const CapturedLaunch *launch, Buffers *buffers) {
    buffers->count = 0;
    EACH(allocation, launch->memory) {
        GpuBytes regions = regions_around(allocation->stretch);
        *APPEND(arena, *buffers) = (Buffer){.address = regions.address, .bytes = regions.bytes};
    }
    if (!buffers->count)
        return;
    qsort(buffers->items, (size_t)buffers->count, sizeof(Buffer), by_address);
    Buffer *last = buffers->items;
    EACH(buffer, *buffers)
        if (buffer->address <= last->address + last->bytes)
            last->bytes = MAX(last->bytes, buffer->address + buffer->bytes - last->address);
        else
            *++last = *buffer;
    buffers->count = (int)(last - buffers->items) + 1;
}

bool capture_lend(Arena *arena, const CapturedLaunch *launch, Store *store, Buffers *lent, Error *error) {
    EACH(buffer, *lent)
        store_hide(store, buffer);
    find_buffers(arena, launch, lent);
    EACH(buffer, *lent)
        if (!store_show(store, buffer))
            return RUN_FAILED(error, launch->origin,
                              "the memory at 0x%" PRIx64
                              " lies a multiple of %d GiB from other memory, which "
                              "wsim cannot tell from it; capture again, and the addresses will differ",
                              buffer->address, (int)(BASE_ALIGNMENT >> 30));
    return true;
}

// NULL if they are not known.
static const StoredPage *pages_held(const IntactAllocations *intact, GpuBytes stretch) {
    EACH(own, *intact)
        if ((*own)->stretch.address == stretch.address && (*own)->stretch.bytes == stretch.bytes)
            return (*own)->after;
    return NULL;
}

bool capture_restore(const Capture *capture, const CapturedLaunch *launch, const Store *store,
                     IntactAllocations *intact, Error *error) {
    EACH(allocation, launch->memory) {
        const StoredPage *held = pages_held(intact, allocation->stretch);
        for (uint64_t number = 0; number < pages_in(allocation->stretch); number++) {
            GpuBytes page = page_of(allocation->stretch, number);
            uint8_t *bytes = store->bytes + offset_of(page.address);
            PageDigest digest = held ? held[number].digest : digest_page(bytes, page.bytes);
            if (!digests_agree(digest, allocation->before[number].digest) &&
                !capture_unpack_page(capture, allocation->before[number], page.bytes, bytes, error))
                return false;
        }
    }
    intact->count = 0;
    return true;
}
