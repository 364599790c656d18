// Copies and fills. The program's own memory passes through a staging allocation, as it does under CUDA.
#include "front/cuda/libcuda/stand_in.h"

#define WAITS \
    ((CUstream)-1) // NOLINT(performance-no-int-to-ptr): in place of a stream, for a call that is not Async

// One end of a CUDA_MEMCPY3D.
typedef struct {
    CUmemorytype type;
    const void *host;
    CUdeviceptr device;
    CUarray array;
    size_t x, y, z, pitch, height;
} End;

static CUresult place_end(End end, const CUDA_MEMCPY3D *given, Pitched *side) {
    if (end.type == CU_MEMORYTYPE_ARRAY) {
        REQUIRE(end.array);
        const CUDA_ARRAY3D_DESCRIPTOR *shape = &end.array->shape;
        REQUIRE(end.x + given->WidthInBytes <= shape->Width * end.array->texel_bytes &&
                end.y + given->Height <= MAX(shape->Height, 1) &&
                end.z + given->Depth <= MAX(shape->Depth, 1));
        *side = end.array->memory;
    } else {
        uint64_t address = end.type == CU_MEMORYTYPE_HOST ? (uintptr_t)end.host : end.device;
        REQUIRE(address && (end.type != CU_MEMORYTYPE_DEVICE || is_global(address)));
        REQUIRE(given->Height == 1 || end.x + given->WidthInBytes <= end.pitch);
        *side = (Pitched){address, end.pitch, end.pitch * (end.height ? end.height : given->Height)};
    }
    side->address += end.x + end.y * side->pitch + end.z * side->slice_pitch;
    return CUDA_SUCCESS;
}

CUresult copy_describe(const CUDA_MEMCPY3D *c, Operation *operation) {
    REQUIRE(c);
    *operation = (Operation){.type = CU_GRAPH_NODE_TYPE_MEMCPY,
                             .copy = {.width = c->WidthInBytes, .height = c->Height, .depth = c->Depth}};
    if (!c->WidthInBytes || !c->Height || !c->Depth)
        return CUDA_SUCCESS;
    End to = {c->dstMemoryType, c->dstHost, c->dstDevice, c->dstArray, c->dstXInBytes,
              c->dstY,          c->dstZ,    c->dstPitch,  c->dstHeight};
    End from = {c->srcMemoryType, c->srcHost, c->srcDevice, c->srcArray, c->srcXInBytes,
                c->srcY,          c->srcZ,    c->srcPitch,  c->srcHeight};
    TRY(place_end(to, c, &operation->copy.to));
    return place_end(from, c, &operation->copy.from);
}

CUresult fill_describe(const CUDA_MEMSET_NODE_PARAMS *f, Operation *operation) {
    REQUIRE(f && (f->elementSize == 1 || f->elementSize == 2 || f->elementSize == 4));
    REQUIRE(f->height <= 1 || f->width * f->elementSize <= f->pitch);
    *operation = (Operation){.type = CU_GRAPH_NODE_TYPE_MEMSET,
                             .copy = {.to = {f->dst, f->pitch, 0},
                                      .width = f->width * f->elementSize,
                                      .height = f->height,
                                      .depth = 1,
                                      .value = f->value,
                                      .value_bytes = f->elementSize}};
    return CUDA_SUCCESS;
}

static uint8_t *row_of(const Pitched *side, uint64_t row, uint64_t slice) {
    uint64_t address = side->address + row * side->pitch + slice * side->slice_pitch;
    return is_global(address) ? global_bytes(address) : pointer_to(address);
}

static void copy_on_host(const Copy *copy, const Pitched *to, const Pitched *from) {
    for (uint64_t slice = 0; slice < copy->depth; slice++)
        for (uint64_t row = 0; row < copy->height; row++)
            memmove(row_of(to, row, slice), row_of(from, row, slice), copy->width);
}

static CUresult send_copy(CUstream stream, const Copy *copy) {
    return ask(WIRE_COPY, &(Exchange){.words = {stream->handle}, .bytes = copy, .size = sizeof *copy});
}

// One from the program's memory has read that when it returns, and one to it has ended.
static CUresult copy_through_stage(CUstream stream, Copy copy) {
    bool is_upload = is_global(copy.to.address);
    Pitched *side = is_upload ? &copy.from : &copy.to, own = *side;
    CUdeviceptr stage;
    Exchange other = {.words = {is_upload ? copy.to.address : copy.from.address}};
    // A wrong size is to be refused before it runs past the program's own memory.
    uint64_t address = other.words[0];
    TRY(ask(WIRE_FIND_MEMORY, &other));
    REQUIRE((long double)copy.width * copy.height * copy.depth <= other.words[0] + other.words[1] - address);
    TRY(allocate(MEMORY_STAGING, copy.width * copy.height * copy.depth, &stage));
    *side = (Pitched){stage, copy.width, copy.width * copy.height};
    if (is_upload)
        copy_on_host(&copy, side, &own);
    CUresult status = send_copy(stream, &copy);
    if (!is_upload && status == CUDA_SUCCESS &&
        (status = TELL(WIRE_FINISH_QUEUE, stream->handle, true)) == CUDA_SUCCESS)
        copy_on_host(&copy, &own, side);
    TELL(WIRE_FREE, stream->handle, stage, !is_upload);
    return status;
}

CUresult copy_perform(CUstream stream, Copy copy) {
    if (!copy.width || !copy.height || !copy.depth)
        return CUDA_SUCCESS;
    int global_ends = is_global(copy.to.address) + is_global(copy.from.address);
    if (copy.value_bytes || global_ends == 2)
        return send_copy(stream, &copy);
    if (global_ends)
        return copy_through_stage(stream, copy);
    TRY(TELL(WIRE_FINISH_QUEUE, stream->handle, true));
    copy_on_host(&copy, &copy.to, &copy.from);
    return CUDA_SUCCESS;
}

static bool is_of_gpu(uint64_t address) {
    Exchange x = {.words = {address}};
    return is_global(address) && ask(WIRE_FIND_MEMORY, &x) == CUDA_SUCCESS && x.words[2] == MEMORY_DEVICE;
}

// Even a call that is not Async leaves the host free, unless the host can see what it changes or reads.
static CUresult submit_copy(const Operation *operation, CUstream stream) {
    ENTER;
    const Copy *copy = &operation->copy;
    if (stream != WAITS)
        return submit(stream, operation);
    TRY(submit(NULL, operation));
    bool is_within_gpu = is_of_gpu(copy->to.address) && (copy->value_bytes || is_of_gpu(copy->from.address));
    return is_within_gpu ? CUDA_SUCCESS : cuStreamSynchronize(NULL);
}

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream) {
    Operation operation;
    TRY(copy_describe(copy, &operation));
    return submit_copy(&operation, stream);
}

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *c, CUstream stream) {
    REQUIRE(c);
#define SAME_END(end)                                                                              \
    .end##XInBytes = c->end##XInBytes, .end##Y = c->end##Y, .end##MemoryType = c->end##MemoryType, \
    .end##Host = c->end##Host, .end##Device = c->end##Device, .end##Array = c->end##Array,         \
    .end##Pitch = c->end##Pitch
    return cuMemcpy3DAsync(&(CUDA_MEMCPY3D){SAME_END(src), SAME_END(dst), .WidthInBytes = c->WidthInBytes,
                                            .Height = c->Height, .Depth = 1},
                           stream);
}

static CUresult copy_row(CUmemorytype to_type, uint64_t to, CUmemorytype from_type, uint64_t from,
                         size_t bytes, CUstream stream) {
    return cuMemcpy2DAsync(&(CUDA_MEMCPY2D){.dstMemoryType = to_type,
                                            .dstHost = pointer_to(to),
                                            .dstDevice = to,
                                            .srcMemoryType = from_type,
                                            .srcHost = pointer_to(from),
                                            .srcDevice = from,
                                            .WidthInBytes = bytes,
                                            .Height = 1},
                           stream);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
    return copy_row(CU_MEMORYTYPE_UNIFIED, to, CU_MEMORYTYPE_UNIFIED, from, bytes, stream);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream) {
    return copy_row(CU_MEMORYTYPE_DEVICE, to, CU_MEMORYTYPE_HOST, (uintptr_t)from, bytes, stream);
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream) {
    return copy_row(CU_MEMORYTYPE_HOST, (uintptr_t)to, CU_MEMORYTYPE_DEVICE, from, bytes, stream);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
    return copy_row(CU_MEMORYTYPE_DEVICE, to, CU_MEMORYTYPE_DEVICE, from, bytes, stream);
}

CUresult cuMemcpy3D(const CUDA_MEMCPY3D *copy) {
    return cuMemcpy3DAsync(copy, WAITS);
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *copy) {
    return cuMemcpy2DAsync(copy, WAITS);
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) {
    return cuMemcpy2DAsync(copy, WAITS);
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
    return cuMemcpyAsync(to, from, bytes, WAITS);
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes) {
    return cuMemcpyHtoDAsync(to, from, bytes, WAITS);
}

CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes) {
    return cuMemcpyDtoHAsync(to, from, bytes, WAITS);
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
    return cuMemcpyDtoDAsync(to, from, bytes, WAITS);
}

static CUresult fill(CUDA_MEMSET_NODE_PARAMS given, CUstream stream) {
    Operation operation;
    TRY(fill_describe(&given, &operation));
    return submit_copy(&operation, stream);
}

// The four calls for one size of element.
// NOLINTBEGIN(bugprone-macro-parentheses): a type takes no brackets
#define FILLS(bits, Value)                                                                               \
    CUresult cuMemsetD2D##bits##Async(CUdeviceptr to, size_t pitch, Value value, size_t width,           \
                                      size_t height, CUstream stream) {                                  \
        return fill((CUDA_MEMSET_NODE_PARAMS){to, pitch, value, sizeof value, width, height}, stream);   \
    }                                                                                                    \
    CUresult cuMemsetD##bits##Async(CUdeviceptr to, Value value, size_t count, CUstream stream) {        \
        return cuMemsetD2D##bits##Async(to, 0, value, count, 1, stream);                                 \
    }                                                                                                    \
    CUresult cuMemsetD2D##bits(CUdeviceptr to, size_t pitch, Value value, size_t width, size_t height) { \
        return cuMemsetD2D##bits##Async(to, pitch, value, width, height, WAITS);                         \
    }                                                                                                    \
    CUresult cuMemsetD##bits(CUdeviceptr to, Value value, size_t count) {                                \
        return cuMemsetD2D##bits##Async(to, 0, value, count, 1, WAITS);                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

FILLS(8, unsigned char)
FILLS(16, unsigned short)
FILLS(32, unsigned)
