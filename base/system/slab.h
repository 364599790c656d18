// Memory in the CPU's huge pages, for state that is used all over and all the time. With small pages, the
// CPU spends a seventh of a run on translating addresses. Unlike an arena's, it is there whether it is
// touched or not.
#ifndef BASE_SYSTEM_SLAB_H
#define BASE_SYSTEM_SLAB_H

#include "base/arena.h"

#include <pthread.h>

typedef struct Slab {
    pthread_mutex_t lock;
    char *next, *end;
    Arena chunks;
} Slab;

void slab_create(Slab *slab);
// Zeroed, and aligned for the CPU's cache lines. Several threads may ask at once.
__attribute__((returns_nonnull)) void *slab_take(Slab *slab, size_t size);
void slab_destroy(Slab *slab);

#endif
