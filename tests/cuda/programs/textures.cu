// Textures and surfaces of each shape, format and mode.
#include "show.h"

#include <cuda_fp16.h>

enum { THREADS = 256, W = 12, H = 6, D = 5 };

// From a little below 0 to past the size, in steps that meet texel borders and all that lies between.
__device__ float place(int axis, float size) { return ((threadIdx.x * (37 + 16 * axis) % 256) / 128.f - 0.5f) * size; }

enum Shape { FETCH, LINE, PLANE, VOLUME, LINES, PLANES, GATHER, CUBE, CUBES };

template <class T> __global__ void sample(cudaTextureObject_t t, Shape shape, float3 size, T *out) {
    float x = place(0, size.x), y = place(1, size.y), z = place(2, size.z);
    int layer = threadIdx.x % (D + 1);
    T &value = out[threadIdx.x];
    switch (shape) {
    case FETCH: value = tex1Dfetch<T>(t, (int)threadIdx.x - 8); break;
    case LINE: value = tex1D<T>(t, x); break;
    case PLANE: value = tex2D<T>(t, x, y); break;
    case VOLUME: value = tex3D<T>(t, x, y, z); break;
    case LINES: value = tex1DLayered<T>(t, x, layer); break;
    case PLANES: value = tex2DLayered<T>(t, x, y, layer); break;
    case CUBE: value = texCubemap<T>(t, x - 0.503f, y - 0.507f, z - 0.511f); break;
    default: value = texCubemapLayered<T>(t, x - 0.503f, y - 0.507f, z - 0.511f, layer % 2); break;
    }
}

__global__ void gather(cudaTextureObject_t t, float4 *out) {
    out[threadIdx.x] = tex2Dgather<float4>(t, place(0, W), place(1, H), 1);
}

__global__ void choose(const cudaTextureObject_t *textures, float *out) {
    out[threadIdx.x] = tex2D<float>(textures[threadIdx.x % 3], place(0, W), place(1, H));
}

__global__ void draw(cudaSurfaceObject_t plane, cudaSurfaceObject_t volume, cudaSurfaceObject_t planes, float *out) {
    int x = threadIdx.x % 16 - 2, y = threadIdx.x / 16 - 2;
    out[threadIdx.x] = surf2Dread<float>(plane, 4 * x, y, cudaBoundaryModeZero) +
                       3 * surf2Dread<float>(plane, 4 * x, y, cudaBoundaryModeClamp) +
                       surf3Dread<uchar4>(volume, 4 * x, y, y % 7, cudaBoundaryModeClamp).z;
    surf2DLayeredwrite(make_float4(x, y, 1, 2), planes, 16 * x, y, threadIdx.x % D, cudaBoundaryModeZero);
}

__global__ void overrun(cudaSurfaceObject_t plane) { surf2Dwrite(1.f, plane, 4 * W, 0); }

template <class Channel, int CHANNELS> std::vector<Channel> texels(size_t count) {
    std::vector<Channel> values(count * CHANNELS);
    for (size_t i = 0; i < values.size(); i++)
        values[i] = Channel(int(i * 2654435761u >> 9) % 250 - (Channel(-1) < Channel(0) ? 125 : 0));
    return values;
}

template <class Channel, int CHANNELS>
cudaResourceDesc array_of(cudaChannelFormatDesc format, cudaExtent extent, unsigned flags = 0) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    MUST(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags));
    cudaMemcpy3DParms copy = {};
    copy.extent = make_cudaExtent(extent.width, extent.height ? extent.height : 1, extent.depth ? extent.depth : 1);
    auto values = texels<Channel, CHANNELS>(copy.extent.width * copy.extent.height * copy.extent.depth);
    copy.srcPtr = make_cudaPitchedPtr(values.data(), extent.width * sizeof(Channel) * CHANNELS, extent.width, copy.extent.height);
    copy.dstArray = resource.res.array.array;
    copy.kind = cudaMemcpyHostToDevice;
    MUST(cudaMemcpy3D(&copy));
    return resource;
}

static cudaTextureObject_t texture(cudaResourceDesc resource, int mode, bool filters, bool normalised, bool to_float = false) {
    cudaTextureDesc how = {};
    how.addressMode[0] = how.addressMode[1] = how.addressMode[2] = (cudaTextureAddressMode)mode;
    how.filterMode = filters ? cudaFilterModeLinear : cudaFilterModePoint;
    how.normalizedCoords = normalised;
    how.readMode = to_float ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    cudaTextureObject_t object;
    MUST(cudaCreateTextureObject(&object, &resource, &how, nullptr));
    return object;
}

// A filter's last bits are the chip's own, so those results are summed up roughly.
template <class T> void show(const char *name, cudaTextureObject_t t, Shape shape, float3 size, bool is_rough) {
    static T *out = zeros<T>(THREADS);
    sample<<<1, THREADS>>>(t, shape, size, out);
    float values[THREADS * sizeof(T) / 4];
    MUST(cudaMemcpy(values, out, THREADS * sizeof(T), cudaMemcpyDeviceToHost));
    double sum = 0;
    for (size_t i = 0; is_rough && i < sizeof values / 4; i++)
        sum += fabs(values[i]) * (i % 7 + 1);
    if (is_rough)
        printf("%s: about %.3g\n", name, sum);
    else
        printf("%s: %08x\n", name, checksum(out, THREADS * sizeof(T)));
}

int main() {
    const float3 texel_size = {W, H, D}, unit = {1, 1, 1};
    const auto one_float = cudaCreateChannelDesc<float>();
    const struct { const char *name; Shape shape; cudaExtent extent; unsigned flags; } shapes[] = {
        {"line", LINE, {W, 0, 0}, 0}, {"plane", PLANE, {W, H, 0}, 0}, {"volume", VOLUME, {W, H, D}, 0},
        {"lines", LINES, {W, 0, D}, cudaArrayLayered}, {"planes", PLANES, {W, H, D}, cudaArrayLayered}};
    char name[80];
    for (auto &s : shapes) {
        cudaResourceDesc array = array_of<float, 1>(one_float, s.extent, s.flags);
        for (int mode = 0; mode < 4; mode++)
            for (int how = 0; how < 4; how++) {
                sprintf(name, "%s, mode %d, filtered %d, normalised %d", s.name, mode, how & 1, how >> 1);
                show<float>(name, texture(array, mode, how & 1, how & 2), s.shape, how & 2 ? unit : texel_size, how & 1);
            }
    }
    show<float>("cube", texture(array_of<float, 1>(one_float, {8, 8, 6}, cudaArrayCubemap), 1, false, true), CUBE, unit, false);
    show<float>("cubes", texture(array_of<float, 1>(one_float, {8, 8, 12}, cudaArrayCubemap | cudaArrayLayered), 1, false, true), CUBES, unit, false);

    cudaExtent plane = {W, H, 0};
    auto bytes = array_of<unsigned char, 4>(cudaCreateChannelDesc<uchar4>(), plane);
    auto shorts = array_of<short, 2>(cudaCreateChannelDesc<short2>(), plane);
    show<uchar4>("bytes", texture(bytes, 3, false, false), PLANE, texel_size, false);
    show<float4>("bytes as floats", texture(bytes, 1, false, false, true), PLANE, texel_size, false);
    show<float4>("bytes, filtered", texture(bytes, 1, true, false, true), PLANE, texel_size, true);
    show<int4>("shorts, and the channels that they lack", texture(shorts, 1, false, false), PLANE, texel_size, false);
    show<float2>("shorts as floats", texture(shorts, 1, false, false, true), PLANE, texel_size, false);
    show<float4>("halves", texture(array_of<half, 1>(cudaCreateChannelDescHalf(), plane), 1, false, false), PLANE, texel_size, false);

    auto table = texels<int, 2>(200);
    cudaResourceDesc linear = {cudaResourceTypeLinear};
    linear.res.linear = {zeros<int2>(256), cudaCreateChannelDesc<int2>(), 200 * sizeof(int2)};
    MUST(cudaMemcpy(linear.res.linear.devPtr, table.data(), 200 * sizeof(int2), cudaMemcpyHostToDevice));
    show<int2>("fetched", texture(linear, 1, false, false), FETCH, unit, false);

    float4 *out = zeros<float4>(THREADS);
    gather<<<1, THREADS>>>(texture(array_of<float, 4>(cudaCreateChannelDesc<float4>(), plane, cudaArrayTextureGather), 1, false, false), out);
    VALUE(checksum(out, THREADS * sizeof *out));
    cudaResourceDesc floats = array_of<float, 1>(one_float, plane, cudaArraySurfaceLoadStore);
    cudaTextureObject_t three[] = {texture(floats, 1, false, false), texture(floats, 3, false, false), texture(floats, 1, false, true)};
    auto *textures = zeros<cudaTextureObject_t>(3);
    MUST(cudaMemcpy(textures, three, sizeof three, cudaMemcpyHostToDevice));
    choose<<<1, THREADS>>>(textures, (float *)out);
    VALUE(checksum(out, THREADS * 4));

    cudaResourceDesc resources[] = {floats, array_of<unsigned char, 4>(cudaCreateChannelDesc<uchar4>(), {W, H, D}, cudaArraySurfaceLoadStore),
                                    array_of<float, 4>(cudaCreateChannelDesc<float4>(), {W, H, D}, cudaArraySurfaceLoadStore | cudaArrayLayered)};
    cudaSurfaceObject_t surfaces[3];
    for (int i = 0; i < 3; i++)
        MUST(cudaCreateSurfaceObject(&surfaces[i], &resources[i]));
    draw<<<1, THREADS>>>(surfaces[0], surfaces[1], surfaces[2], (float *)out);
    VALUE(checksum(out, THREADS * 4));
    show<float4>("drawn", texture(resources[2], 1, false, false), PLANES, texel_size, false);
    overrun<<<1, 1>>>(surfaces[0]);
    SHOW(cudaDeviceSynchronize());
}
