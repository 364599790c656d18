// Arrays, and the textures and surfaces over them. An array's texels lie row by row, where a GPU's lie in
// tiles.
#include "front/cuda/libcuda/stand_in.h"
#include "isa/texture.h"

static CUresult set_format(Texture *texture, CUarray_format format, unsigned channels) {
    static const struct {
        CUarray_format format;
        uint8_t bytes, kind;
    } FORMATS[] = {{CU_AD_FORMAT_UNSIGNED_INT8, 1, CHANNEL_UNSIGNED},
                   {CU_AD_FORMAT_UNSIGNED_INT16, 2, CHANNEL_UNSIGNED},
                   {CU_AD_FORMAT_UNSIGNED_INT32, 4, CHANNEL_UNSIGNED},
                   {CU_AD_FORMAT_SIGNED_INT8, 1, CHANNEL_SIGNED},
                   {CU_AD_FORMAT_SIGNED_INT16, 2, CHANNEL_SIGNED},
                   {CU_AD_FORMAT_SIGNED_INT32, 4, CHANNEL_SIGNED},
                   {CU_AD_FORMAT_HALF, 2, CHANNEL_FLOAT},
                   {CU_AD_FORMAT_FLOAT, 4, CHANNEL_FLOAT}};
    REQUIRE(channels == 1 || channels == 2 || channels == 4);
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].format == format) {
            texture->channels = (uint8_t)channels;
            texture->channel_bytes = FORMATS[i].bytes;
            texture->channel_kind = FORMATS[i].kind;
            return CUDA_SUCCESS;
        }
    return lacks("a compressed, planar or normalised format of texels");
}

CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
    Texture format = {0};
    REQUIRE(array && shape && shape->Width && shape->Width <= INT32_MAX && shape->Height <= INT32_MAX &&
            shape->Depth <= INT32_MAX);
    TRY(set_format(&format, shape->Format, shape->NumChannels));
    size_t texel_bytes = (size_t)format.channels * format.channel_bytes, height = MAX(shape->Height, 1),
           pitch;
    CUdeviceptr address;
    TRY(cuMemAllocPitch(&address, &pitch, shape->Width * texel_bytes, height * MAX(shape->Depth, 1), 0));
    *array = allocated(sizeof **array);
    **array = (struct CUarray_st){*shape, texel_bytes, {address, pitch, pitch * height}};
    return CUDA_SUCCESS;
}

CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape) {
    REQUIRE(shape);
    return cuArray3DCreate(array, &(CUDA_ARRAY3D_DESCRIPTOR){shape->Width, shape->Height, 0, shape->Format,
                                                             shape->NumChannels, 0});
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray array) {
    REQUIRE(shape && array);
    *shape = array->shape;
    return CUDA_SUCCESS;
}

CUresult cuArrayDestroy(CUarray array) {
    REQUIRE(array);
    TRY(cuMemFree(array->memory.address));
    free(array);
    return CUDA_SUCCESS;
}

static CUresult describe_memory(Texture *texture, const CUDA_RESOURCE_DESC *resource) {
    if (resource->resType == CU_RESOURCE_TYPE_ARRAY) {
        const struct CUarray_st *array = resource->res.array.hArray;
        REQUIRE(array);
        const CUDA_ARRAY3D_DESCRIPTOR *shape = &array->shape;
        *texture = (Texture){.address = array->memory.address,
                             .pitch = array->memory.pitch,
                             .size = {(uint32_t)shape->Width, (uint32_t)MAX(shape->Height, 1),
                                      (uint32_t)MAX(shape->Depth, 1)}};
        return set_format(texture, shape->Format, shape->NumChannels);
    }
    if (resource->resType == CU_RESOURCE_TYPE_PITCH2D) {
        *texture = (Texture){
            .address = resource->res.pitch2D.devPtr,
            .pitch = resource->res.pitch2D.pitchInBytes,
            .size = {(uint32_t)resource->res.pitch2D.width, (uint32_t)resource->res.pitch2D.height, 1}};
        return set_format(texture, resource->res.pitch2D.format, resource->res.pitch2D.numChannels);
    }
    if (resource->resType != CU_RESOURCE_TYPE_LINEAR)
        return lacks("mipmaps");
    *texture = (Texture){.address = resource->res.linear.devPtr, .size = {0, 1, 1}};
    TRY(set_format(texture, resource->res.linear.format, resource->res.linear.numChannels));
    texture->size[0] =
        (uint32_t)(resource->res.linear.sizeInBytes / ((size_t)texture->channels * texture->channel_bytes));
    return CUDA_SUCCESS;
}

static CUresult add_texture(const Texture *texture, unsigned long long *handle) {
    ENTER;
    REQUIRE(handle && texture->size[0] && texture->size[1] && texture->address % 16 == 0 &&
            texture->pitch % 16 == 0);
    TRY(TELL(WIRE_FIND_MEMORY, texture->address));
    Exchange x = {.bytes = texture, .size = sizeof *texture};
    TRY(ask(WIRE_ADD_TEXTURE, &x));
    *handle = x.words[0];
    return CUDA_SUCCESS;
}

CUresult cuTexObjectCreate(CUtexObject *handle, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *how, const CUDA_RESOURCE_VIEW_DESC *view) {
    Texture texture = {0};
    REQUIRE(resource && how);
    if (view || how->flags & CU_TRSF_SRGB)
        return lacks("a view of a texture, or sRGB");
    TRY(describe_memory(&texture, resource));
    bool is_integer = texture.channel_kind != CHANNEL_FLOAT;
    texture.normalises_values =
        is_integer && texture.channel_bytes < 4 && !(how->flags & CU_TRSF_READ_AS_INTEGER);
    texture.has_normalised_coordinates = how->flags & CU_TRSF_NORMALIZED_COORDINATES;
    texture.filters =
        how->filterMode == CU_TR_FILTER_MODE_LINEAR && (!is_integer || texture.normalises_values);
    for (int axis = 0; axis < 3; axis++) {
        AddressMode mode = (AddressMode)how->addressMode[axis];
        REQUIRE(mode <= ADDRESS_BORDER);
        // Only normalised coordinates go round.
        texture.address_modes[axis] =
            (uint8_t)(texture.has_normalised_coordinates || mode == ADDRESS_BORDER ? mode : ADDRESS_CLAMP);
    }
    memcpy(texture.border, how->borderColor, sizeof texture.border);
    return add_texture(&texture, handle);
}

CUresult cuSurfObjectCreate(CUsurfObject *handle, const CUDA_RESOURCE_DESC *resource) {
    Texture texture;
    REQUIRE(resource && resource->resType == CU_RESOURCE_TYPE_ARRAY);
    TRY(describe_memory(&texture, resource));
    return add_texture(&texture, handle);
}

// Kernels that are still to run would find it gone.
CUresult cuTexObjectDestroy(CUtexObject handle) {
    ENTER;
    TRY(cuCtxSynchronize());
    return handle ? TELL(WIRE_REMOVE_TEXTURE, handle) : CUDA_SUCCESS;
}

CUresult cuSurfObjectDestroy(CUsurfObject handle) {
    return cuTexObjectDestroy(handle);
}
