// Allocations.
#include "front/cuda/libcudart/runtime.h"

// The runtime gives a null pointer for no bytes, where the driver refuses.
static cudaError_t give(void **pointer, size_t bytes, CUresult status, CUdeviceptr address) {
    *pointer = status == CUDA_SUCCESS ? pointer_to(address) : NULL;
    return answer(bytes || status != CUDA_ERROR_INVALID_VALUE ? (int)status : 0);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
    CUdeviceptr address = 0;
    TRY(use_context());
    REQUIRE(pointer && pitch);
    CUresult status = cuMemAllocPitch(&address, pitch, width, height, 4);
    return give(pointer, width && height, status, address);
}

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    CUdeviceptr address = 0;
    TRY(use_context());
    REQUIRE(pointer);
    CUresult status = cuMemAlloc(&address, bytes);
    return give(pointer, bytes, status, address);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags) {
    CUdeviceptr address = 0;
    TRY(use_context());
    REQUIRE(pointer);
    CUresult status = cuMemAllocManaged(&address, bytes, flags);
    return give(pointer, bytes, status, address);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitched, struct cudaExtent extent) {
    REQUIRE(pitched);
    *pitched = (struct cudaPitchedPtr){.xsize = extent.width, .ysize = extent.height};
    return cudaMallocPitch(&pitched->ptr, &pitched->pitch, extent.width, extent.height * extent.depth);
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
    REQUIRE(pointer);
    return find_variable(symbol, (CUdeviceptr *)pointer, NULL);
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
    REQUIRE(bytes);
    return find_variable(symbol, NULL, bytes);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer) {
    unsigned type, is_managed = 0;
    CUdeviceptr address = address_of(pointer);
    TRY(use_context());
    REQUIRE(attributes);
    *attributes =
        (struct cudaPointerAttributes){.device = cudaInvalidDeviceId, .hostPointer = (void *)pointer};
    CUresult status = cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address);
    if (status != CUDA_SUCCESS)
        return answer(status == CUDA_ERROR_INVALID_VALUE ? 0 : (int)status);
    TRY(cuPointerGetAttribute(&is_managed, CU_POINTER_ATTRIBUTE_IS_MANAGED, address));
    attributes->device = 0;
    attributes->type = is_managed                   ? cudaMemoryTypeManaged
                       : type == CU_MEMORYTYPE_HOST ? cudaMemoryTypeHost
                                                    : cudaMemoryTypeDevice;
    attributes->hostPointer = attributes->type == cudaMemoryTypeDevice ? NULL : attributes->hostPointer;
    return answer(
        cuPointerGetAttribute(&attributes->devicePointer, CU_POINTER_ATTRIBUTE_DEVICE_POINTER, address));
}

static CUmemLocation place_of(struct cudaMemLocation place) {
    return (CUmemLocation){(CUmemLocationType)place.type, place.id};
}

#if CUDART_VERSION < 13000
static struct cudaMemLocation location_of(int device) {
    return (struct cudaMemLocation){
        device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice, int device) {
    return cudaMemAdvise_v2(pointer, bytes, advice, location_of(device));
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device, cudaStream_t stream) {
    return cudaMemPrefetchAsync_v2(pointer, bytes, location_of(device), 0, stream);
}
#endif

cudaError_t LATEST(cudaMemAdvise)(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                                  struct cudaMemLocation place) {
    return PASS(cuMemAdvise_v2(address_of(pointer), bytes, (CUmem_advise)advice, place_of(place)));
}

cudaError_t LATEST(cudaMemPrefetchAsync)(const void *pointer, size_t bytes, struct cudaMemLocation place,
                                         unsigned flags, cudaStream_t stream) {
    return PASS(cuMemPrefetchAsync_v2(address_of(pointer), bytes, place_of(place), flags, stream));
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes, unsigned flags) {
    return PASS(cuStreamAttachMemAsync(stream, address_of(pointer), bytes, flags));
}

cudaError_t cudaFree(void *pointer) {
    return PASS(cuMemFree(address_of(pointer)));
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    return PASS(cuMemHostAlloc(pointer, bytes, flags));
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
    return PASS(cuMemAllocHost(pointer, bytes));
}

cudaError_t cudaFreeHost(void *pointer) {
    return PASS(cuMemFreeHost(pointer));
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags) {
    return PASS(cuMemHostRegister(pointer, bytes, flags));
}

cudaError_t cudaHostUnregister(void *pointer) {
    return PASS(cuMemHostUnregister(pointer));
}

cudaError_t cudaHostGetDevicePointer(void **device, void *pointer, unsigned flags) {
    return PASS(cuMemHostGetDevicePointer((CUdeviceptr *)device, pointer, flags));
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    return PASS(cuMemGetInfo(free_bytes, total_bytes));
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
    return PASS(cuMemAllocAsync((CUdeviceptr *)pointer, bytes, stream));
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
    return PASS(cuMemAllocFromPoolAsync((CUdeviceptr *)pointer, bytes, pool, stream));
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    return PASS(cuMemFreeAsync(address_of(pointer), stream));
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    return PASS(cuDeviceGetDefaultMemPool(pool, device));
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
    return PASS(cuDeviceGetMemPool(pool, device));
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
    return PASS(cuDeviceSetMemPool(device, pool));
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties) {
    return PASS(cuMemPoolCreate(pool, (const CUmemPoolProps *)properties));
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    return PASS(cuMemPoolDestroy(pool));
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t kept) {
    return PASS(cuMemPoolTrimTo(pool, kept));
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value) {
    return PASS(cuMemPoolSetAttribute(pool, (CUmemPool_attribute)attribute, value));
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value) {
    return PASS(cuMemPoolGetAttribute(pool, (CUmemPool_attribute)attribute, value));
}
