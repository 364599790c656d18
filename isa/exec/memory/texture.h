// What textures and surfaces share.
#ifndef ISA_EXEC_MEMORY_TEXTURE_H
#define ISA_EXEC_MEMORY_TEXTURE_H

#include "isa/exec/lanes.h"

// NULL, with a fault, if the handle is of none.
static inline const Texture *texture_of(Executor *x, uint32_t handle) {
    if (x->textures && handle < (uint32_t)x->textures->count && x->textures->items[handle].address)
        return &x->textures->items[handle];
    executor_fault(x, "0x%x is the handle of no texture or surface", handle);
    x->failure = FAILURE_ADDRESS;
    return NULL;
}

static inline int texel_bytes(const Texture *t) {
    return t->channels * t->channel_bytes;
}

static inline uint64_t row_address(const Texture *t, int64_t y, int64_t z) {
    return t->address + (uint64_t)(z * t->size[1] + y) * t->pitch;
}

// The caller gives it its lanes and their addresses.
static inline Access *begin_texture_access(Executor *x, AccessKind kind, int size) {
    Access *access = &x->access;
    access->lanes = 0;
    access->space = SPACE_GLOBAL;
    access->kind = kind;
    access->pattern = PATTERN_OTHER;
    access->size = size;
    access->coherent = access->bypass_l1 = access->matrix_rows = false;
    access->instruction = x->in;
    return access;
}

#endif
