// The pages that the capture holds, each once, and fetching new ones from the GPU.
#include "front/capture/injection/injection.h"

#include <search.h>
#include <stdlib.h>

enum { PAGES_AT_ONCE = 16384, FETCHED_AT_ONCE = 64 };

// The makefile compiles digest.cu to this file.
extern const char DIGEST_FATBIN[];
__asm__(".pushsection .rodata\n.balign 8\nDIGEST_FATBIN: .incbin \"" DIGEST_FATBIN_FILE "\"\n.popsection");

static struct {
    Arena arena;
    void *tree; // of KnownPages, by digest
    CUfunction digest_pages;
    CUdeviceptr digests_on_gpu;
    PageDigest digests[PAGES_AT_ONCE];
    GpuBytes fetched;
    uint8_t bytes[FETCHED_AT_ONCE * CAPTURE_PAGE_BYTES]; // of that
} pages;

static bool load_kernel(void) {
    CUmodule module;
    return pages.digests_on_gpu || (CUDA(cuModuleLoadData(&module, DIGEST_FATBIN)) &&
                                    CUDA(cuModuleGetFunction(&pages.digest_pages, module, "digest_pages")) &&
                                    CUDA(cuMemAlloc(&pages.digests_on_gpu, sizeof pages.digests)));
}

static bool take_digests(GpuBytes part) {
    unsigned count = (unsigned)pages_in(part);
    void *parameters[] = {&part.address, &part.bytes, &pages.digests_on_gpu};
    return CUDA(cuLaunchKernel(pages.digest_pages, count, 1, 1, DIGEST_THREADS, 1, 1, 0, NULL, parameters,
                               NULL)) &&
           CUDA(cuMemcpyDtoH(pages.digests, pages.digests_on_gpu, count * sizeof(PageDigest)));
}

static int by_digest(const void *a, const void *b) {
    return memcmp(&((const KnownPage *)a)->stored.digest, &((const KnownPage *)b)->stored.digest,
                  sizeof(PageDigest));
}

// New pages mostly come in runs, so those that follow are fetched along with it. NULL after a failure.
static const uint8_t *fetch(GpuBytes allocation, GpuBytes page) {
    if (page.address + page.bytes > pages.fetched.address + pages.fetched.bytes) {
        uint64_t left = allocation.address + allocation.bytes - page.address;
        pages.fetched = (GpuBytes){page.address, MIN(left, sizeof pages.bytes)};
        if (!CUDA(cuMemcpyDtoH(pages.bytes, page.address, pages.fetched.bytes)))
            return NULL;
    }
    return pages.bytes + (page.address - pages.fetched.address);
}

static void find_pointers(KnownPage *known, GpuBytes page, const uint8_t *bytes) {
    for (uint64_t at = -page.address % sizeof(uint64_t); at + sizeof(uint64_t) <= page.bytes;
         at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, bytes + at, sizeof word);
        uint64_t start = memory_start_of(word);
        int place = start ? known->pointers.count - 1 : -1;
        while (place >= 0 && memory_start_of(known->pointers.items[place]) != start)
            place--;
        if (start && place < 0)
            *APPEND(&pages.arena, known->pointers) = word;
    }
}

static const KnownPage *find_or_store(GpuBytes allocation, GpuBytes page, PageDigest digest) {
    KnownPage **found = tfind(&(KnownPage){.stored.digest = digest}, &pages.tree, by_digest);
    if (found)
        return *found;
    const uint8_t *bytes = fetch(allocation, page);
    KnownPage *known = NEW(&pages.arena, KnownPage, 1);
    if (!bytes || !files_add_page(bytes, page.bytes, &known->stored.offset))
        return NULL;
    // Another thread may have written to pinned memory since the GPU took its digest.
    known->stored.digest = digest_page(bytes, page.bytes);
    find_pointers(known, page, bytes);
    tsearch(known, &pages.tree, by_digest);
    return known;
}

bool pages_update(GpuBytes allocation, const KnownPage **known) {
    if (!load_kernel())
        return false;
    pages.fetched = (GpuBytes){0};
    for (uint64_t number = 0, count = pages_in(allocation); number < count; number++) {
        GpuBytes page = page_of(allocation, number);
        if (number % PAGES_AT_ONCE == 0) {
            GpuBytes last = page_of(allocation, MIN(number + PAGES_AT_ONCE, count) - 1);
            if (!take_digests((GpuBytes){page.address, last.address + last.bytes - page.address}))
                return false;
        }
        PageDigest digest = pages.digests[number % PAGES_AT_ONCE];
        if (!known[number] || !digests_agree(known[number]->stored.digest, digest))
            known[number] = find_or_store(allocation, page, digest);
        if (!known[number])
            return false;
    }
    return true;
}
