// Allocations, pools, and what a pointer is.
#include "front/cuda/libcuda/stand_in.h"

#include <sys/mman.h>

enum { PITCH_ALIGNMENT = 512 };

// A pool's allocations are as any others, and it keeps none back.
struct CUmemPoolHandle_st {
    cuuint64_t attributes[CU_MEMPOOL_ATTR_RELEASE_THRESHOLD + 1];
};

static const struct CUmemPoolHandle_st NEW_POOL = {{0, 1, 1, 1, 0}};
static struct CUmemPoolHandle_st default_pool = {{0, 1, 1, 1, 0}};
static CUmemoryPool current_pool = &default_pool;

// A small allocation's whole buffer holds only others of its kind, and stays.
void share_with_host(MemoryKind kind, uint64_t address, uint64_t bytes) {
    if (bytes < SMALL_ALLOCATION_LIMIT) {
        address -= address % SHARED_BUFFER_BYTES;
        bytes = SHARED_BUFFER_BYTES;
    }
    mprotect(pointer_to(address), bytes, PROT_READ | PROT_WRITE);
    if (kind == MEMORY_MANAGED)
        managed_watch(address, bytes);
}

CUresult allocate(MemoryKind kind, size_t bytes, CUdeviceptr *address) {
    ENTER;
    REQUIRE(address);
    Exchange x = {.words = {kind, bytes}};
    TRY(ask(WIRE_ALLOCATE, &x));
    *address = x.words[0];
    if (kind == MEMORY_PINNED)
        expect_silent_wait();
    if (kind == MEMORY_PINNED || kind == MEMORY_MANAGED)
        share_with_host(kind, *address, bytes);
    return CUDA_SUCCESS;
}

void memory_forget_all(void) {
    mprotect(pointer_to(LIVE_BASE), BUFFER_SPACE, PROT_NONE);
}

// As under CUDA, it waits for the GPU first.
static CUresult release(CUdeviceptr address, bool is_of_host) {
    ENTER;
    Exchange x = {.words = {address}};
    if (!address)
        return CUDA_SUCCESS;
    TRY(ask(WIRE_FIND_MEMORY, &x));
    REQUIRE(x.words[0] == address && (x.words[2] == MEMORY_PINNED) == is_of_host);
    TRY(managed_tell_touches());
    TRY(TELL(WIRE_FINISH, 0));
    if (x.words[2] != MEMORY_DEVICE && x.words[1] >= SMALL_ALLOCATION_LIMIT) {
        managed_unwatch(address);
        mprotect(pointer_to(address), x.words[1], PROT_NONE);
    }
    return TELL(WIRE_FREE, 0, address, true);
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
    return allocate(MEMORY_DEVICE, bytes, address);
}

CUresult cuMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                         unsigned element_bytes) {
    (void)element_bytes;
    REQUIRE(pitch && width <= BUFFER_SPACE && height <= INT32_MAX);
    *pitch = (size_t)round_up((int64_t)width, PITCH_ALIGNMENT);
    size_t bytes;
    return __builtin_mul_overflow(*pitch, height, &bytes) ? CUDA_ERROR_OUT_OF_MEMORY
                                                          : cuMemAlloc(address, bytes);
}

CUresult cuMemAllocManaged(CUdeviceptr *address, size_t bytes, unsigned flags) {
    REQUIRE(flags == CU_MEM_ATTACH_GLOBAL || flags == CU_MEM_ATTACH_HOST);
    return allocate(MEMORY_MANAGED, bytes, address);
}

CUresult cuMemFree(CUdeviceptr address) {
    return release(address, false);
}

CUresult cuMemHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    CUdeviceptr address = 0;
    REQUIRE(pointer &&
            flags <= (CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP | CU_MEMHOSTALLOC_WRITECOMBINED));
    CUresult status = bytes ? allocate(MEMORY_PINNED, bytes, &address) : CUDA_SUCCESS;
    *pointer = pointer_to(address);
    return status;
}

CUresult cuMemAllocHost(void **pointer, size_t bytes) {
    return cuMemHostAlloc(pointer, bytes, 0);
}

CUresult cuMemFreeHost(void *pointer) {
    return release((uintptr_t)pointer, true);
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *device, void *pointer, unsigned flags) {
    ENTER;
    REQUIRE(device && !flags);
    *device = (uintptr_t)pointer;
    if (!registered_find(*device, device))
        TRY(TELL(WIRE_FIND_MEMORY, *device));
    return *device ? TELL(WIRE_EXPECT_PINNED, 0) : CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult cuMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    ENTER;
    Exchange x = {0};
    TRY(ask(WIRE_COUNT_MEMORY, &x));
    if (free_bytes)
        *free_bytes = x.words[0];
    if (total_bytes)
        *total_bytes = x.words[1];
    return CUDA_SUCCESS;
}

CUresult cuMemGetAddressRange(CUdeviceptr *start, size_t *bytes, CUdeviceptr address) {
    ENTER;
    Exchange x = {.words = {address}};
    if (ask(WIRE_FIND_MEMORY, &x) != CUDA_SUCCESS)
        return CUDA_ERROR_NOT_FOUND;
    if (start)
        *start = x.words[0];
    if (bytes)
        *bytes = x.words[1];
    return CUDA_SUCCESS;
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
    ENTER;
    Exchange x = {.words = {registered_find(address, NULL), 0, MEMORY_PINNED}};
    REQUIRE(value);
    bool is_registered = x.words[0];
    if (!is_registered) {
        x.words[0] = address;
        TRY(ask(WIRE_FIND_MEMORY, &x));
    }
    MemoryKind kind = (MemoryKind)x.words[2];
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT: return cuCtxGetCurrent(value);
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *(unsigned *)value = kind == MEMORY_PINNED ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
        break;
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
        *(CUdeviceptr *)value = address;
        registered_find(address, value);
        break;
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
        REQUIRE(kind != MEMORY_DEVICE);
        *(void **)value = pointer_to(address);
        break;
    case CU_POINTER_ATTRIBUTE_IS_MANAGED: *(unsigned *)value = kind == MEMORY_MANAGED; break;
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: *(int *)value = 0; break;
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR: *(CUdeviceptr *)value = x.words[0]; break;
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
        REQUIRE(!is_registered);
        *(size_t *)value = x.words[1];
        break;
    default: return lacks("that attribute of a pointer");
    }
    return CUDA_SUCCESS;
}

// In a graph, the memory lasts from the capture on, so that each launch finds it at the same address.
CUresult cuMemAllocAsync(CUdeviceptr *address, size_t bytes, CUstream stream) {
    REQUIRE(address);
    *address = 0;
    TRY(bytes ? cuMemAlloc(address, bytes) : CUDA_SUCCESS);
    return submit(stream, &(Operation){.type = CU_GRAPH_NODE_TYPE_MEM_ALLOC});
}

CUresult cuMemFreeAsync(CUdeviceptr address, CUstream handle) {
    ENTER;
    CUstream stream = stream_of(handle);
    if (stream->capture || !address)
        return submit(stream, &(Operation){.type = CU_GRAPH_NODE_TYPE_MEM_FREE});
    return TELL(WIRE_FREE, stream->handle, address);
}

CUresult cuMemAllocFromPoolAsync(CUdeviceptr *address, size_t bytes, CUmemoryPool pool, CUstream stream) {
    REQUIRE(pool);
    return cuMemAllocAsync(address, bytes, stream);
}

CUresult cuDeviceGetDefaultMemPool(CUmemoryPool *pool, CUdevice device) {
    REQUIRE(pool);
    *pool = &default_pool;
    return cuDeviceGet(&device, device);
}

CUresult cuDeviceGetMemPool(CUmemoryPool *pool, CUdevice device) {
    REQUIRE(pool);
    *pool = current_pool;
    return cuDeviceGet(&device, device);
}

CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool) {
    REQUIRE(pool);
    current_pool = pool;
    return cuDeviceGet(&device, device);
}

CUresult cuMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *properties) {
    REQUIRE(pool && properties);
    if (properties->handleTypes || properties->location.type != CU_MEM_LOCATION_TYPE_DEVICE)
        return lacks("a pool that is shared, or not on the GPU");
    *pool = memcpy(allocated(sizeof NEW_POOL), &NEW_POOL, sizeof NEW_POOL);
    return CUDA_SUCCESS;
}

CUresult cuMemPoolDestroy(CUmemoryPool pool) {
    REQUIRE(pool && pool != &default_pool);
    current_pool = pool == current_pool ? &default_pool : current_pool;
    free(pool);
    return CUDA_SUCCESS;
}

CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t kept) {
    (void)kept;
    REQUIRE(pool);
    return CUDA_SUCCESS;
}

static size_t attribute_bytes(CUmemPool_attribute attribute) {
    return attribute == CU_MEMPOOL_ATTR_RELEASE_THRESHOLD ? sizeof(cuuint64_t) : sizeof(int);
}

CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
    REQUIRE(pool && value && attribute > 0);
    if (attribute > CU_MEMPOOL_ATTR_RELEASE_THRESHOLD)
        return lacks("the counts of a pool's bytes");
    memcpy(&pool->attributes[attribute], value, attribute_bytes(attribute));
    return CUDA_SUCCESS;
}

CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
    REQUIRE(pool && value && attribute > 0);
    if (attribute > CU_MEMPOOL_ATTR_RELEASE_THRESHOLD)
        return lacks("the counts of a pool's bytes");
    memcpy(value, &pool->attributes[attribute], attribute_bytes(attribute));
    return CUDA_SUCCESS;
}
