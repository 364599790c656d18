#include "base/arena.h"

#include "base/bits.h"
#include "base/system/cache.h"
#include "base/system/slab.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 8, PIECE_BYTES = 16 << 10 };

typedef struct ArenaPart {
    struct ArenaPart *older;
} ArenaPart;

static _Noreturn void run_out(size_t size) {
    fprintf(stderr, "wsim: out of memory, at a request for %zu bytes\n", size);
    _exit(STATUS_BAD_INPUT);
}

void *resized(void *bytes, size_t size) {
    void *moved = realloc(bytes, MAX(size, 1));
    if (!moved)
        run_out(size);
    return moved;
}

void *aligned_in_line(size_t size) {
    void *bytes = aligned_alloc(CPU_LINE_BYTES, (size_t)round_up((int64_t)size, CPU_LINE_BYTES));
    if (!bytes)
        run_out(size);
    return bytes;
}

// An arena's small allocations lie together, in few of the CPU's pages.
static void *take_from_slab(Arena *arena, size_t size) {
    size = (size_t)round_up((int64_t)MAX(size, 1), CPU_LINE_BYTES);
    if (size > PIECE_BYTES / 4)
        return slab_take(arena->slab, size);
    if (size > (size_t)(arena->end - arena->next)) {
        arena->next = slab_take(arena->slab, PIECE_BYTES);
        arena->end = arena->next + PIECE_BYTES;
    }
    arena->next += size;
    return arena->next - size;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    if (arena->slab)
        return take_from_slab(arena, count * size);
    // calloc leaves large tables untouched until they are used, so idle hardware costs nothing.
    ArenaPart *allocation = calloc(1, sizeof(ArenaPart) + CPU_LINE_BYTES + count * size);
    if (!allocation)
        run_out(count * size);
    allocation->older = arena->newest;
    arena->newest = allocation;
    char *start = (char *)(allocation + 1);
    return start + (-(uintptr_t)start & (CPU_LINE_BYTES - 1));
}

void *arena_grow(Arena *arena, void *items, int *capacity, size_t size) {
    int larger = *capacity ? 2 * *capacity : FIRST_CAPACITY;
    void *moved = arena_alloc(arena, (size_t)larger, size);
    if (items)
        memcpy(moved, items, (size_t)*capacity * size);
    *capacity = larger;
    return moved;
}

char *arena_copy(Arena *arena, const char *text, size_t length) {
    return memcpy(NEW(arena, char, length + 1), text, length);
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);

    char *text = NEW(arena, char, size);
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaPart *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
