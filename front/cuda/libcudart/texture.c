// Arrays, textures and surfaces.
#include "front/cuda/libcudart/runtime.h"

typedef struct cudaChannelFormatDesc Channels;

static const struct {
    CUarray_format format;
    enum cudaChannelFormatKind kind;
    int bits;
} FORMATS[] = {{CU_AD_FORMAT_UNSIGNED_INT8, cudaChannelFormatKindUnsigned, 8},
               {CU_AD_FORMAT_UNSIGNED_INT16, cudaChannelFormatKindUnsigned, 16},
               {CU_AD_FORMAT_UNSIGNED_INT32, cudaChannelFormatKindUnsigned, 32},
               {CU_AD_FORMAT_SIGNED_INT8, cudaChannelFormatKindSigned, 8},
               {CU_AD_FORMAT_SIGNED_INT16, cudaChannelFormatKindSigned, 16},
               {CU_AD_FORMAT_SIGNED_INT32, cudaChannelFormatKindSigned, 32},
               {CU_AD_FORMAT_HALF, cudaChannelFormatKindFloat, 16},
               {CU_AD_FORMAT_FLOAT, cudaChannelFormatKindFloat, 32}};

Channels cudaCreateChannelDesc(int x, int y, int z, int w, enum cudaChannelFormatKind kind) {
    return (Channels){x, y, z, w, kind};
}

static cudaError_t describe_channels(const Channels *c, CUarray_format *format, unsigned *count) {
    REQUIRE(c);
    *count = c->w ? 4 : c->y ? 2 : 1;
    if (c->f > cudaChannelFormatKindNone)
        return (cudaError_t)stand_in_lacks("a compressed, planar or normalised format of texels");
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].kind == c->f && FORMATS[i].bits == c->x &&
            c->x + c->y + c->z + c->w == (int)*count * c->x) {
            *format = FORMATS[i].format;
            return cudaSuccess;
        }
    return answer(cudaErrorInvalidChannelDescriptor);
}

// The flags have the driver's values.
cudaError_t cudaMalloc3DArray(cudaArray_t *array, const Channels *channels, struct cudaExtent extent,
                              unsigned flags) {
    CUDA_ARRAY3D_DESCRIPTOR shape = {
        .Width = extent.width, .Height = extent.height, .Depth = extent.depth, .Flags = flags};
    TRY(describe_channels(channels, &shape.Format, &shape.NumChannels));
    return PASS(cuArray3DCreate((CUarray *)array, &shape));
}

cudaError_t cudaMallocArray(cudaArray_t *array, const Channels *channels, size_t width, size_t height,
                            unsigned flags) {
    return cudaMalloc3DArray(array, channels, (struct cudaExtent){width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    return array ? PASS(cuArrayDestroy((CUarray)array)) : cudaSuccess;
}

cudaError_t cudaArrayGetInfo(Channels *channels, struct cudaExtent *extent, unsigned *flags,
                             cudaArray_t array) {
    CUDA_ARRAY3D_DESCRIPTOR shape;
    TRY(cuArray3DGetDescriptor(&shape, (CUarray)array));
    for (int i = 0; channels && i < COUNT_OF(FORMATS); i++) {
        int bits = FORMATS[i].bits, last = shape.NumChannels == 4 ? bits : 0;
        if (FORMATS[i].format == shape.Format)
            *channels = (Channels){bits, shape.NumChannels > 1 ? bits : 0, last, last, FORMATS[i].kind};
    }
    if (extent)
        *extent = (struct cudaExtent){shape.Width, shape.Height, shape.Depth};
    if (flags)
        *flags = shape.Flags;
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(Channels *channels, cudaArray_const_t array) {
    return cudaArrayGetInfo(channels, NULL, NULL, (cudaArray_t)array);
}

// 0 for no array.
size_t texel_bytes(cudaArray_const_t array) {
    Channels c = {0};
    cudaGetChannelDesc(&c, array);
    return (size_t)(c.x + c.y + c.z + c.w) / 8;
}

static cudaError_t describe_resource(const struct cudaResourceDesc *given, CUDA_RESOURCE_DESC *resource) {
    REQUIRE(given);
    *resource = (CUDA_RESOURCE_DESC){.resType = (CUresourcetype)given->resType};
    if (given->resType == cudaResourceTypeLinear) {
        resource->res.linear.devPtr = address_of(given->res.linear.devPtr);
        resource->res.linear.sizeInBytes = given->res.linear.sizeInBytes;
        return describe_channels(&given->res.linear.desc, &resource->res.linear.format,
                                 &resource->res.linear.numChannels);
    }
    if (given->resType == cudaResourceTypePitch2D) {
        resource->res.pitch2D.devPtr = address_of(given->res.pitch2D.devPtr);
        resource->res.pitch2D.width = given->res.pitch2D.width;
        resource->res.pitch2D.height = given->res.pitch2D.height;
        resource->res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
        return describe_channels(&given->res.pitch2D.desc, &resource->res.pitch2D.format,
                                 &resource->res.pitch2D.numChannels);
    }
    resource->res.array.hArray = (CUarray)given->res.array.array;
    return cudaSuccess;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const struct cudaResourceDesc *given,
                                    const struct cudaTextureDesc *how,
                                    const struct cudaResourceViewDesc *view) {
    CUDA_RESOURCE_DESC resource;
    TRY(describe_resource(given, &resource));
    REQUIRE(how);
    CUDA_TEXTURE_DESC own = {.filterMode = (CUfilter_mode)how->filterMode,
                             .flags =
                                 (how->readMode == cudaReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0U) |
                                 (how->normalizedCoords ? CU_TRSF_NORMALIZED_COORDINATES : 0U) |
                                 (how->sRGB ? CU_TRSF_SRGB : 0U)};
    memcpy(own.addressMode, how->addressMode, sizeof own.addressMode);
    memcpy(own.borderColor, how->borderColor, sizeof own.borderColor);
    return PASS(cuTexObjectCreate(texture, &resource, &own, (const CUDA_RESOURCE_VIEW_DESC *)view));
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface, const struct cudaResourceDesc *given) {
    CUDA_RESOURCE_DESC resource;
    TRY(describe_resource(given, &resource));
    return PASS(cuSurfObjectCreate(surface, &resource));
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return PASS(cuTexObjectDestroy(texture));
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
    return PASS(cuSurfObjectDestroy(surface));
}
