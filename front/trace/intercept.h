// How recording and replay get at each instruction: a stand-in takes its place in the pipeline, which times
// it as before. So a run without traces does no work for them.
#ifndef FRONT_TRACE_INTERCEPT_H
#define FRONT_TRACE_INTERCEPT_H

#include "sim/sm/warp.h"

typedef struct {
    Instruction in; // without a guard, so that its handler sees every issue
    Instruction real;
    uint32_t at; // in the trace
    void *owner;
} StandIn;

// Gives each op a stand-in, and returns them. The code begins `first` instructions after the trace's PC 0.
StandIn *intercept(Arena *arena, Code *code, uint32_t first, Handler *handler, void *owner);

static inline const StandIn *stand_in_of(const Executor *x) {
    return (const StandIn *)x->in;
}

static inline const Warp *warp_of(const Executor *x) {
    return (const Warp *)((const char *)x->warp - offsetof(Warp, state));
}

// Its number in the whole grid.
static inline uint64_t warp_in_grid(const Warp *warp) {
    return warp->block->number * (uint64_t)launch_warps(warp->block->launch) + (uint64_t)warp_in_block(warp);
}

// Blocks of one size, each of which serves one warp after another.
typedef struct {
    Arena *arena;
    LIST(void *) free;
} Pool;

static inline void *pool_take(Pool *pool, size_t size) {
    return pool->free.count ? pool->free.items[--pool->free.count] : arena_alloc(pool->arena, 1, size);
}

static inline void pool_give_back(Pool *pool, void *block) {
    *APPEND(pool->arena, pool->free) = block;
}

#endif
