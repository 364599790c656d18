// Memory that lies on the host, or moves between it and the GPU. Paging slows a simulation down, so it begins
// only with the first managed allocation, or when a kernel may reach pinned memory.
#include "driver/live/state.h"

static Uvm *paging_of(const Driver *driver) {
    return device_host(driver->device)->uvm;
}

static bool is_paged(const Tract *tract) {
    return tract->kind == MEMORY_MANAGED || tract->kind == MEMORY_PINNED;
}

// Plain allocations take their part of the device's memory first. There is always room for one VA block.
static int64_t room_for_pages(const Driver *driver) {
    const HostParams *params = &driver->setup.config->host;
    double plain = (double)driver->used_bytes[MEMORY_DEVICE], ratio = params->uvm.oversubscription;
    double memory = ratio ? (plain + (double)driver->managed_bytes) / MAX(ratio, 1)
                          : (double)((int64_t)params->uvm.device_memory << 20);
    return MAX((int64_t)(memory - plain), params->uvm.va_block);
}

void managed_prepare(Driver *driver) {
    if (!paging_of(driver) && (driver->managed_bytes || driver->expects_pinned)) {
        device_start_paging(driver->device, 0);
        EACH(tract, driver->tracts)
            if (is_paged(*tract))
                uvm_add(paging_of(driver), &(*tract)->buffer, false);
    }
    if (!paging_of(driver))
        return;
    uvm_set_room(paging_of(driver), room_for_pages(driver));
    if (driver->managed_bytes)
        driver->figures.managed_room = room_for_pages(driver);
}

static uint64_t pageable_bytes(const Driver *driver, const Tract *tract) {
    int64_t page = driver->setup.config->host.uvm.page;
    return tract->kind == MEMORY_MANAGED ? (uint64_t)round_up((int64_t)tract->buffer.bytes, page) : 0;
}

void managed_add(Driver *driver, const Tract *tract) {
    driver->managed_bytes += pageable_bytes(driver, tract);
    if (paging_of(driver) && is_paged(tract))
        uvm_add(paging_of(driver), &tract->buffer, false);
    else if (tract->kind == MEMORY_MANAGED)
        managed_prepare(driver);
}

void managed_remove(Driver *driver, const Tract *tract) {
    driver->managed_bytes -= pageable_bytes(driver, tract);
    if (paging_of(driver) && is_paged(tract))
        uvm_remove(paging_of(driver), &tract->buffer);
}

void managed_expect_pinned(Context *context) {
    context->driver->expects_pinned = true;
}

bool managed_reaches_pinned(const Context *context) {
    return context->driver->expects_pinned;
}

// The host waits for the pages that it takes back.
void managed_touch(Context *context, uint64_t address, uint64_t bytes) {
    Driver *driver = context->driver;
    const Buffer *buffer = store_buffer_at(&driver->store, address);
    if (!bytes || !buffer || !buffer->transport.managed || address - buffer->address >= buffer->bytes)
        return;
    bytes = MIN(bytes, buffer->address + buffer->bytes - address);
    driver->host_time = uvm_bring_home(paging_of(driver), address, bytes, driver->host_time);
}

static Transport advised(Transport hints, Advice advice, bool holds) {
    switch (advice) {
    case ADVICE_READ_MOSTLY: hints.read_mostly = holds; break;
    case ADVICE_PREFER_GPU: hints.preferred = holds ? PREFERS_GPU : PREFERS_NONE; break;
    case ADVICE_PREFER_HOST: hints.preferred = holds ? PREFERS_HOST : PREFERS_NONE; break;
    case ADVICE_ACCESSED_BY: hints.accessed_by = holds; break;
    }
    return hints;
}

// It holds for all of each VA block that the bytes touch.
DriverStatus managed_advise(Context *context, uint64_t address, uint64_t bytes, Advice advice, bool holds) {
    const Allocation *allocation = memory_find(context, address);
    if (!allocation || allocation->kind != MEMORY_MANAGED || !bytes ||
        bytes > allocation->address + allocation->bytes - address)
        return DRIVER_INVALID_VALUE;
    Uvm *uvm = paging_of(context->driver);
    uint64_t step = (uint64_t)uvm->params->uvm.va_block;
    for (uint64_t at = address / step * step; at < address + bytes; at += step)
        uvm_advise(uvm, at, advised(uvm_hints(uvm, at), advice, holds));
    return DRIVER_OK;
}
