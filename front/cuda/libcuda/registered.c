// The program's own memory, once it is registered. wsim cannot see that, so kernels get a pinned copy at
// another address, as they would on a GPU without canUseHostPointerForRegisteredMem.
#include "front/cuda/libcuda/stand_in.h"

typedef struct {
    uint8_t *start;
    size_t bytes;
    CUdeviceptr copy; // 0 until a kernel may need it
} Registered;

static struct {
    Registered *items;
    int count;
} all;

void registered_send(void) {
    for (int i = 0; i < all.count; i++)
        if (all.items[i].copy)
            memcpy(global_bytes(all.items[i].copy), all.items[i].start, all.items[i].bytes);
}

// Memory that no kernel has changed is left alone: it may be read-only.
void registered_receive(void) {
    for (const Registered *r = all.items; r && r < all.items + all.count; r++)
        if (r->copy && memcmp(r->start, global_bytes(r->copy), r->bytes) != 0)
            memcpy(r->start, global_bytes(r->copy), r->bytes);
}

static Registered *overlapping(uint64_t address, size_t bytes) {
    for (Registered *r = all.items; r && r < all.items + all.count; r++)
        if (address < (uintptr_t)r->start + r->bytes && (uintptr_t)r->start < address + bytes)
            return r;
    return NULL;
}

uint64_t registered_find(uint64_t address, CUdeviceptr *device) {
    Registered *r = overlapping(address, 1);
    if (!r)
        return 0;
    if (device && !r->copy)
        allocate(MEMORY_PINNED, r->bytes, &r->copy);
    if (device)
        *device = r->copy ? r->copy + (address - (uintptr_t)r->start) : 0;
    return (uintptr_t)r->start;
}

void registered_forget_all(void) {
    all.count = 0;
}

CUresult cuMemHostRegister(void *pointer, size_t bytes, unsigned flags) {
    (void)flags;
    ENTER;
    REQUIRE(pointer && bytes && !is_global((uintptr_t)pointer));
    if (overlapping((uintptr_t)pointer, bytes))
        return CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED;
    ADD(all, ((Registered){pointer, bytes, 0}));
    return CUDA_SUCCESS;
}

CUresult cuMemHostUnregister(void *pointer) {
    ENTER;
    Registered *r = overlapping((uintptr_t)pointer, 1);
    if (!r || r->start != pointer)
        return CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED;
    CUresult status = cuCtxSynchronize();
    CUdeviceptr copy = r->copy;
    *r = all.items[--all.count];
    return status == CUDA_SUCCESS ? cuMemFreeHost(pointer_to(copy)) : status;
}
