// Copies and fills. A `stream` that is NULL stands for the call that is not Async.
#include "front/cuda/libcudart/runtime.h"

typedef struct cudaMemcpy3DParms Given;

// A pointer that is said to be the host's may be any; the driver can tell.
static CUmemorytype type_of(const void *array, bool is_on_device) {
    return array ? CU_MEMORYTYPE_ARRAY : is_on_device ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_UNIFIED;
}

// With an array, the extent and the array's x count texels.
cudaError_t describe_copy(const Given *g, CUDA_MEMCPY3D *copy) {
    REQUIRE(g);
    if ((unsigned)g->kind > cudaMemcpyDefault)
        return answer(cudaErrorInvalidMemcpyDirection);
    size_t to_unit = g->dstArray ? texel_bytes(g->dstArray) : 1,
           from_unit = g->srcArray ? texel_bytes(g->srcArray) : 1;
    bool is_within = g->kind == cudaMemcpyDeviceToDevice;
    *copy =
        (CUDA_MEMCPY3D){.dstMemoryType = type_of(g->dstArray, is_within || g->kind == cudaMemcpyHostToDevice),
                        .dstDevice = address_of(g->dstPtr.ptr),
                        .dstArray = (CUarray)g->dstArray,
                        .dstXInBytes = g->dstPos.x * to_unit,
                        .dstY = g->dstPos.y,
                        .dstZ = g->dstPos.z,
                        .dstPitch = g->dstPtr.pitch,
                        .dstHeight = g->dstPtr.ysize,
                        .srcMemoryType = type_of(g->srcArray, is_within || g->kind == cudaMemcpyDeviceToHost),
                        .srcDevice = address_of(g->srcPtr.ptr),
                        .srcArray = (CUarray)g->srcArray,
                        .srcXInBytes = g->srcPos.x * from_unit,
                        .srcY = g->srcPos.y,
                        .srcZ = g->srcPos.z,
                        .srcPitch = g->srcPtr.pitch,
                        .srcHeight = g->srcPtr.ysize,
                        .WidthInBytes = g->extent.width * MAX(to_unit, from_unit),
                        .Height = g->extent.height,
                        .Depth = g->extent.depth};
    bool is_too_wide = (!g->dstArray && copy->WidthInBytes > copy->dstPitch) ||
                       (!g->srcArray && copy->WidthInBytes > copy->srcPitch);
    return answer(is_too_wide && copy->Height * copy->Depth > 1 ? cudaErrorInvalidPitchValue : cudaSuccess);
}

static cudaError_t copy_volume(const Given *given, const cudaStream_t *stream) {
    CUDA_MEMCPY3D copy;
    TRY(describe_copy(given, &copy));
    return PASS(stream ? cuMemcpy3DAsync(&copy, *stream) : cuMemcpy3D(&copy));
}

static Given rows_of(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                     size_t height, enum cudaMemcpyKind kind) {
    return (Given){.dstPtr = {to, to_pitch, width, height},
                   .srcPtr = {(void *)from, from_pitch, width, height},
                   .extent = {width, height, 1},
                   .kind = kind};
}

Given row_copy_of(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind) {
    return rows_of(to, bytes, from, bytes, bytes, 1, kind);
}

static cudaError_t copy_rows(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                             size_t height, enum cudaMemcpyKind kind, const cudaStream_t *stream) {
    Given given = rows_of(to, to_pitch, from, from_pitch, width, height, kind);
    return copy_volume(&given, stream);
}

static cudaError_t copy_row(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            const cudaStream_t *stream) {
    return copy_rows(to, bytes, from, bytes, bytes, 1, kind, stream);
}

// These two count an array's columns in bytes.
static cudaError_t copy_to_array(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                 size_t width, size_t height, enum cudaMemcpyKind kind,
                                 const cudaStream_t *stream) {
    size_t unit = texel_bytes(to);
    REQUIRE(unit && x % unit == 0 && width % unit == 0);
    Given given = rows_of(NULL, 0, from, pitch, width / unit, height, kind);
    given.dstArray = to;
    given.dstPos = (struct cudaPos){x / unit, y, 0};
    return copy_volume(&given, stream);
}

static cudaError_t copy_from_array(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                                   size_t width, size_t height, enum cudaMemcpyKind kind,
                                   const cudaStream_t *stream) {
    size_t unit = texel_bytes(from);
    REQUIRE(unit && x % unit == 0 && width % unit == 0);
    Given given = rows_of(to, pitch, NULL, 0, width / unit, height, kind);
    given.srcArray = (cudaArray_t)from;
    given.srcPos = (struct cudaPos){x / unit, y, 0};
    return copy_volume(&given, stream);
}

// Of bytes that run on from one of the array's rows to the next, as long as they are whole rows or within
// one.
static cudaError_t shape_in_array(cudaArray_const_t array, size_t x, size_t bytes, size_t *width,
                                  size_t *height) {
    struct cudaExtent extent;
    TRY(cudaArrayGetInfo(NULL, &extent, NULL, (cudaArray_t)array));
    size_t row = extent.width * texel_bytes(array);
    REQUIRE(x + bytes <= row || (!x && bytes % row == 0));
    *width = MIN(bytes, row);
    *height = MAX(bytes / row, 1);
    return cudaSuccess;
}

static cudaError_t copy_run_to_array(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                                     enum cudaMemcpyKind kind, const cudaStream_t *stream) {
    size_t width = 0, height = 0;
    TRY(shape_in_array(to, x, bytes, &width, &height));
    return copy_to_array(to, x, y, from, width, width, height, kind, stream);
}

static cudaError_t copy_run_from_array(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                       enum cudaMemcpyKind kind, const cudaStream_t *stream) {
    size_t width = 0, height = 0;
    TRY(shape_in_array(from, x, bytes, &width, &height));
    return copy_from_array(to, width, from, x, y, width, height, kind, stream);
}

static cudaError_t place_in_symbol(const void *symbol, size_t bytes, size_t offset, void **pointer) {
    CUdeviceptr address;
    size_t size;
    TRY(find_variable(symbol, &address, &size));
    REQUIRE(offset <= size && bytes <= size - offset);
    *pointer = pointer_to(address + offset);
    return cudaSuccess;
}

static cudaError_t copy_to_symbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                                  enum cudaMemcpyKind kind, const cudaStream_t *stream) {
    void *to = NULL;
    TRY(place_in_symbol(symbol, bytes, offset, &to));
    return copy_row(to, from, bytes, kind, stream);
}

static cudaError_t copy_from_symbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                    enum cudaMemcpyKind kind, const cudaStream_t *stream) {
    void *from = NULL;
    TRY(place_in_symbol(symbol, bytes, offset, &from));
    return copy_row(to, from, bytes, kind, stream);
}

static cudaError_t fill_rows(void *to, size_t pitch, int value, size_t width, size_t height,
                             const cudaStream_t *stream) {
    return PASS(stream
                    ? cuMemsetD2D8Async(address_of(to), pitch, (unsigned char)value, width, height, *stream)
                    : cuMemsetD2D8(address_of(to), pitch, (unsigned char)value, width, height));
}

static cudaError_t fill_row(void *to, int value, size_t bytes, const cudaStream_t *stream) {
    return fill_rows(to, bytes, value, bytes, 1, stream);
}

static cudaError_t fill_volume(struct cudaPitchedPtr to, int value, struct cudaExtent extent,
                               const cudaStream_t *stream) {
    if (extent.height == to.ysize)
        return fill_rows(to.ptr, to.pitch, value, extent.width, extent.height * extent.depth, stream);
    for (size_t slice = 0; slice < extent.depth; slice++)
        TRY(fill_rows((char *)to.ptr + slice * to.pitch * to.ysize, to.pitch, value, extent.width,
                      extent.height, stream));
    return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return copy_row(to, from, bytes, kind, &stream);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind) {
    return copy_row(to, from, bytes, kind, NULL);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_rows(to, to_pitch, from, from_pitch, width, height, kind, &stream);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) {
    return copy_rows(to, to_pitch, from, from_pitch, width, height, kind, NULL);
}

cudaError_t cudaMemcpy3DAsync(const Given *given, cudaStream_t stream) {
    return copy_volume(given, &stream);
}

cudaError_t cudaMemcpy3D(const Given *given) {
    return copy_volume(given, NULL);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                     size_t width, size_t height, enum cudaMemcpyKind kind,
                                     cudaStream_t stream) {
    return copy_to_array(to, x, y, from, pitch, width, height, kind, &stream);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind) {
    return copy_to_array(to, x, y, from, pitch, width, height, kind, NULL);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                                       size_t width, size_t height, enum cudaMemcpyKind kind,
                                       cudaStream_t stream) {
    return copy_from_array(to, pitch, from, x, y, width, height, kind, &stream);
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                                  size_t width, size_t height, enum cudaMemcpyKind kind) {
    return copy_from_array(to, pitch, from, x, y, width, height, kind, NULL);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                                   enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_run_to_array(to, x, y, from, bytes, kind, &stream);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                              enum cudaMemcpyKind kind) {
    return copy_run_to_array(to, x, y, from, bytes, kind, NULL);
}

cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                     enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_run_from_array(to, from, x, y, bytes, kind, &stream);
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                enum cudaMemcpyKind kind) {
    return copy_run_from_array(to, from, x, y, bytes, kind, NULL);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_to_symbol(symbol, from, bytes, offset, kind, &stream);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               enum cudaMemcpyKind kind) {
    return copy_to_symbol(symbol, from, bytes, offset, kind, NULL);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_from_symbol(to, symbol, bytes, offset, kind, &stream);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 enum cudaMemcpyKind kind) {
    return copy_from_symbol(to, symbol, bytes, offset, kind, NULL);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream) {
    return fill_row(to, value, bytes, &stream);
}

cudaError_t cudaMemset(void *to, int value, size_t bytes) {
    return fill_row(to, value, bytes, NULL);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return fill_rows(to, pitch, value, width, height, &stream);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
    return fill_rows(to, pitch, value, width, height, NULL);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value, struct cudaExtent extent,
                              cudaStream_t stream) {
    return fill_volume(to, value, extent, &stream);
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent) {
    return fill_volume(to, value, extent, NULL);
}
