#include "base/system/slab.h"

#include "base/bits.h"
#include "base/system/cache.h"

#include <sys/mman.h>

// A chunk is so large that calloc always maps it afresh, and leaves it untouched.
enum { HUGE_PAGE = 2 << 20, CHUNK_BYTES = 32 << 20 };

void slab_create(Slab *slab) {
    *slab = (Slab){0};
    pthread_mutex_init(&slab->lock, NULL);
}

void *slab_take(Slab *slab, size_t size) {
    size = (size_t)round_up((int64_t)MAX(size, 1), CPU_LINE_BYTES);
    pthread_mutex_lock(&slab->lock);
    if (size > (size_t)(slab->end - slab->next)) {
        size_t bytes = MAX(size, CHUNK_BYTES);
        char *chunk = arena_alloc(&slab->chunks, 1, bytes + HUGE_PAGE);
        slab->next = chunk + (-(uintptr_t)chunk & (HUGE_PAGE - 1));
        slab->end = slab->next + bytes;
        madvise(slab->next, bytes, MADV_HUGEPAGE);
    }
    void *taken = slab->next;
    slab->next += size;
    pthread_mutex_unlock(&slab->lock);
    return taken;
}

void slab_destroy(Slab *slab) {
    arena_free(&slab->chunks);
    pthread_mutex_destroy(&slab->lock);
}
