// ArenaParts that are freed together, and growing lists of them.
// Stated limits bound whatever is allocated here; buffers, which may be huge, are mapped by
// mem/values/store.c.
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/error.h"

#include <stddef.h>

// All zero is an empty arena.
typedef struct {
    struct ArenaPart *newest;
    struct Slab *slab; // if set, it gives the memory, and frees it
    char *next, *end;  // what is left of its latest piece of the slab
} Arena;

// Zeroed, and aligned for the CPU's cache lines.
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) char *arena_copy(Arena *arena, const char *text, size_t length);
__attribute__((returns_nonnull)) char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
void arena_free(Arena *arena);

// For what is freed by itself, with free(). As realloc, but like the others it ends the program when memory
// runs out.
__attribute__((returns_nonnull)) void *resized(void *bytes, size_t size);
// Likewise, at the start of one of the CPU's cache lines.
__attribute__((returns_nonnull)) void *aligned_in_line(size_t size);

#define NEW(arena, Type, count) ((Type *)arena_alloc(arena, (size_t)(count), sizeof(Type)))

// All zero is an empty list. Growing moves the items.
#define LIST(Type)           \
    struct {                 \
        Type *items;         \
        int count, capacity; \
    }

__attribute__((returns_nonnull)) void *arena_grow(Arena *arena, void *items, int *capacity, size_t size);

// Adds an item for the caller to assign: `*APPEND(arena, list) = item;`.
#define APPEND(arena, list)                                                                               \
    (!(list).items || (list).count == (list).capacity                                                     \
         ? (void)((list).items = arena_grow(arena, (list).items, &(list).capacity, sizeof *(list).items)) \
         : (void)0,                                                                                       \
     &(list).items[(list).count++])

// NOLINTBEGIN(bugprone-macro-parentheses): a declared name takes no brackets
#define EACH(item, list)                                                                                 \
    for (__typeof__(*(list).items) *item = (list).items; (item) && (item) < (list).items + (list).count; \
         (item)++)
// NOLINTEND(bugprone-macro-parentheses)

typedef LIST(const char *) TextList;

#endif
