// A warp's calls of the driver's functions.
#include "sim/sm/sm.h"

#include <string.h>

// No call ends before the commit that serves it.
Cycle call_begin(Sm *sm, Warp *warp, Cycle now) {
    const Config *config = sm->config;
    ExternalCall function = sm->executor->callee;
    *APPEND(&sm->arena, sm->calls) = (Call){.stamp = {now, NULL},
                                            .function = function,
                                            .stream = warp->block->launch->sharing.stream,
                                            .lanes = sm->executor->lanes,
                                            .registers = &warp->state,
                                            .warp = warp,
                                            .op = warp->op,
                                            .store = sm->store};
    // Its block cannot be run again as if it had not been.
    warp->block->buffers_read = warp->block->buffers_written = UINT64_MAX;
    int latency = function == CALL_MALLOC ? config->call.malloc
                  : function == CALL_FREE ? config->call.free
                                          : config->call.printf;
    return warp->wait_until + MAX(latency, config->memory.l2.visibility_period);
}

// What lies deeper than the warp holds has never been written.
static bool read_local(const Warp *warp, int lane, uint64_t offset, size_t size, uint8_t *bytes) {
    int64_t top = warp->block->launch->local_bytes;
    if (offset + size > (uint64_t)top)
        return false;
    const uint8_t *held = warp->local.bytes;
    for (size_t i = 0; i < size; i++) {
        int64_t depth = top - (int64_t)(offset + i);
        bytes[i] = depth > warp->stack_bytes ? 0 : held[(int64_t)(lane + 1) * warp->stack_bytes - depth];
    }
    return true;
}

bool call_read(const Call *call, int lane, uint64_t address, size_t size, void *bytes) {
    const Block *block = call->warp->block;
    uint64_t offset = address & WINDOW_OFFSET_MASK;
    if (address >> 32 == LOCAL_WINDOW)
        return read_local(call->warp, lane, offset, size, bytes);
    if (address >> 32 == SHARED_WINDOW)
        return offset + size <= (uint64_t)block->launch->shared_window &&
               memcpy(bytes, (const uint8_t *)block->shared.bytes + offset, size);
    if (!store_holds(call->store, address, address + size - 1))
        return false;
    const Buffer *buffer = store_buffer_at(call->store, address);
    store_read(call->store, buffer, address - buffer->address, size, bytes);
    return true;
}
