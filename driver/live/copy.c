// Copies and fills. One between host and GPU takes its time on the link. One within the GPU takes a launch's
// overhead and its bytes at DRAM's peak, and neither slows kernels nor changes what L2 holds.
#include "driver/live/state.h"

static bool is_fill(const Copy *copy) {
    return copy->value_bytes;
}

static bool side_is_valid(const Context *context, const Copy *copy, const Pitched *side) {
    const Allocation *allocation = memory_find(context, side->address);
    long double end = (long double)(copy->depth - 1) * (long double)side->slice_pitch +
                      (long double)(copy->height - 1) * (long double)side->pitch + (long double)copy->width;
    return allocation && end <= (long double)(allocation->address + allocation->bytes - side->address);
}

bool copy_is_valid(const Context *context, const Copy *copy) {
    if (!copy->width || !copy->height || !copy->depth || !side_is_valid(context, copy, &copy->to))
        return false;
    if (!is_fill(copy))
        return side_is_valid(context, copy, &copy->from);
    return copy->value_bytes <= sizeof copy->value && copy->width % copy->value_bytes == 0 &&
           copy->to.address % copy->value_bytes == 0;
}

static bool is_on_host(const Context *context, const Pitched *side) {
    const Allocation *allocation = memory_find(context, side->address);
    return allocation && (allocation->kind == MEMORY_PINNED || allocation->kind == MEMORY_STAGING);
}

Cycle copy_begin(Context *context, const Copy *copy, Cycle now) {
    const Config *config = context->driver->setup.config;
    uint64_t bytes = copy->width * copy->height * copy->depth;
    bool to_host = is_on_host(context, &copy->to),
         from_host = !is_fill(copy) && is_on_host(context, &copy->from);
    if (to_host && from_host)
        return now;
    if (to_host || from_host)
        return link_copy(&device_host(context->driver->device)->link, to_host ? TO_HOST : TO_DEVICE, bytes,
                         now, now);
    double moved = (double)bytes * (is_fill(copy) ? 1 : 2);
    return now + config->launch.overhead + (Cycle)(moved / config->memory.dram.bandwidth);
}

static uint8_t *row_of(const Store *store, const Pitched *side, uint64_t row, uint64_t slice) {
    return store->bytes + offset_of(side->address) + row * side->pitch + slice * side->slice_pitch;
}

static void fill_row(uint8_t *row, const Copy *copy) {
    if (copy->value_bytes == 1)
        memset(row, (int)copy->value, copy->width);
    else
        for (uint64_t at = 0; at < copy->width; at += copy->value_bytes)
            memcpy(row + at, &copy->value, copy->value_bytes);
}

void copy_move_bytes(Driver *driver, const Copy *copy) {
    for (uint64_t slice = 0; slice < copy->depth; slice++)
        for (uint64_t row = 0; row < copy->height; row++) {
            uint8_t *to = row_of(&driver->store, &copy->to, row, slice);
            if (is_fill(copy))
                fill_row(to, copy);
            else
                memmove(to, row_of(&driver->store, &copy->from, row, slice), copy->width);
        }
}
