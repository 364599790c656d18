#include "driver/calls.h"

#include <stdlib.h>

enum { FIRST_ARGUMENT = 4, NAME_SIZE = 1024 };

// While only the heap's end is free, each range is taken right after the one before. So the gaps between the
// blocks are taken too at first.
void calls_give_heap(KernelCalls *calls, const Heap *heap) {
    ranges_add(&calls->heap, heap->address, heap->bytes / HEAP_ALIGNMENT * HEAP_ALIGNMENT);
    Arena arena = {0};
    LIST(AddressRange *) gaps = {0};
    uint64_t end = 0;
    EACH(block, heap->blocks) {
        if (block->offset > end)
            *APPEND(&arena, gaps) = ranges_take(&calls->heap, block->offset - end);
        ranges_take(&calls->heap, block->bytes);
        end = block->offset + block->bytes;
    }
    EACH(gap, gaps)
        ranges_give_back(&calls->heap, *gap);
    arena_free(&arena);
}

void calls_list_blocks(const KernelCalls *calls, Arena *arena, Heap *heap) {
    const AddressRange *range =
        calls->heap.first_free ? calls->heap.first_free : ranges_find(&calls->heap, heap->address);
    while (range && range->before)
        range = range->before;
    for (; range; range = range->after)
        if (range->is_taken)
            *APPEND(arena, heap->blocks) = (HeapBlock){range->start - heap->address, range->size};
}

void calls_free(KernelCalls *calls) {
    free(calls->output.bytes);
    free(calls->errors.bytes);
    ranges_free(&calls->heap);
    *calls = (KernelCalls){0};
}

static uint32_t word_in(const Call *call, int lane, int index) {
    return call->registers->r[FIRST_ARGUMENT + index].u[lane];
}

static uint64_t pair_in(const Call *call, int lane, int index) {
    return (uint64_t)word_in(call, lane, index + 1) << 32 | word_in(call, lane, index);
}

static void answer(const Call *call, int lane, uint64_t value) {
    call->registers->r[FIRST_ARGUMENT].u[lane] = (uint32_t)value;
    call->registers->r[FIRST_ARGUMENT + 1].u[lane] = (uint32_t)(value >> 32);
}

static const char *serve_printf(KernelCalls *calls, const Call *call, int lane) {
    int count = call_printf(call, lane, pair_in(call, lane, 0), pair_in(call, lane, 2), &calls->output);
    answer(call, lane, (uint32_t)count);
    return count == -2 ? "printf is given a pointer that leads outside memory" : NULL;
}

static const char *serve_malloc(KernelCalls *calls, const Call *call, int lane) {
    uint64_t bytes = MIN(MAX(pair_in(call, lane, 0), 1), BUFFER_SPACE);
    const AddressRange *range = ranges_take(&calls->heap, (uint64_t)round_up((int64_t)bytes, HEAP_ALIGNMENT));
    answer(call, lane, range ? range->start : 0);
    return NULL;
}

static const char *serve_free(KernelCalls *calls, const Call *call, int lane) {
    uint64_t address = pair_in(call, lane, 0);
    AddressRange *range = ranges_find(&calls->heap, address);
    if (!address)
        return NULL;
    if (!range || range->start != address)
        return "it frees what malloc has not given, or has been freed already";
    ranges_give_back(&calls->heap, range);
    return NULL;
}

// __assertfail(condition, file, line, function, size of a character). The line has the form of the driver's.
static const char *serve_assert(KernelCalls *calls, const Call *call, int lane) {
    char condition[NAME_SIZE], file[NAME_SIZE], function[NAME_SIZE];
    call_read_text(call, lane, pair_in(call, lane, 0), condition, sizeof condition);
    call_read_text(call, lane, pair_in(call, lane, 2), file, sizeof file);
    call_read_text(call, lane, pair_in(call, lane, 6), function, sizeof function);
    const WarpPlace *place = &call->registers->place;
    const uint32_t *size = place->block_size;
    uint32_t thread = place->first_thread + (uint32_t)lane;
    printed_add(&calls->errors, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
                file, word_in(call, lane, 4), function, place->block[0], place->block[1], place->block[2],
                thread % size[0], thread / size[0] % size[1], thread / size[0] / size[1], condition);
    return "an assertion has failed";
}

const char *calls_serve(void *context, const Call *call) {
    static const char *(*const SERVERS[])(KernelCalls *, const Call *, int) = {[CALL_PRINTF] = serve_printf,
                                                                               [CALL_MALLOC] = serve_malloc,
                                                                               [CALL_FREE] = serve_free,
                                                                               [CALL_ASSERT] = serve_assert};
    const char *first_cause = NULL;
    EACH_BIT(lane, call->lanes) {
        const char *cause = SERVERS[call->function](context, call, lane);
        first_cause = first_cause ? first_cause : cause;
    }
    return first_cause;
}
