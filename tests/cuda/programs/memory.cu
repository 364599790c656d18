// Allocations, copies, fills and symbols.
#include "show.h"

__constant__ int factors[4] = {1, 2, 3, 4};
__device__ int counter = 5;
__device__ int *pointer = &counter;

__global__ void scale(int *data) { data[threadIdx.x] = data[threadIdx.x] * factors[threadIdx.x % 4] + *pointer; }

static void show_pointer(const char *name, const void *address) {
    cudaPointerAttributes attributes;
    MUST(cudaPointerGetAttributes(&attributes, address));
    printf("%s: type %d, on the device %d, on the host %d\n", name, attributes.type,
           attributes.devicePointer != nullptr, attributes.hostPointer == address);
}

int main() {
    std::vector<int> host(1 << 20);
    for (size_t i = 0; i < host.size(); i++)
        host[i] = i * 7;
    int *large = zeros<int>(host.size()), *small = zeros<int>(32), *pinned, *mapped, value;
    MUST(cudaMemcpy(large, host.data(), 4 << 20, cudaMemcpyHostToDevice));
    MUST(cudaMemcpy(small, large + 1000, 128, cudaMemcpyDeviceToDevice));
    scale<<<1, 32>>>(small);
    VALUE(checksum(small, 128));
    VALUE((size_t)small % 256);

    value = 100;
    MUST(cudaMemcpyToSymbol(factors, &value, 4, 8));
    MUST(cudaMemcpyToSymbolAsync(counter, &value, 4));
    value = 0;
    scale<<<1, 32>>>(small);
    VALUE(checksum(small, 128));
    MUST(cudaMemcpyFromSymbol(&value, factors, 4, 12));
    VALUE(value);
    size_t size;
    MUST(cudaGetSymbolSize(&size, factors));
    VALUE(size);

    MUST(cudaMallocHost(&pinned, 128));
    memcpy(pinned, host.data(), 128);
    scale<<<1, 32>>>(pinned);
    MUST(cudaDeviceSynchronize());
    VALUE(pinned[2]);
    MUST(cudaHostRegister(host.data(), 8192, cudaHostRegisterMapped));
    SHOW(cudaHostRegister(host.data(), 8192, 0));
    MUST(cudaHostGetDevicePointer(&mapped, host.data() + 64, 0));
    host[66] = 3;
    scale<<<1, 32>>>(mapped);
    MUST(cudaDeviceSynchronize());
    VALUE(host[66]);
    show_pointer("device", large + 5);
    show_pointer("pinned", pinned);
    show_pointer("registered", host.data());
    MUST(cudaHostUnregister(host.data()));
    SHOW(cudaHostUnregister(host.data()));
    show_pointer("pageable", host.data());

    char *pitched;
    size_t pitch;
    MUST(cudaMallocPitch(&pitched, &pitch, 700, 9));
    VALUE(pitch);
    MUST(cudaMemset(pitched, 1, pitch * 9));
    MUST(cudaMemset2D(pitched + 3, pitch, 0x155, 100, 8));
    MUST(cudaMemcpy2D(pitched + pitch + 200, pitch, host.data(), 52, 50, 7, cudaMemcpyHostToDevice));
    VALUE(checksum(pitched, pitch * 9));

    cudaPitchedPtr volume;
    MUST(cudaMalloc3D(&volume, make_cudaExtent(40, 6, 5)));
    MUST(cudaMemset(volume.ptr, 2, volume.pitch * 30));
    MUST(cudaMemset3D(volume, 9, make_cudaExtent(8, 2, 4)));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(host.data(), 64, 64, 10);
    copy.srcPos = make_cudaPos(4, 1, 2);
    copy.dstPtr = volume;
    copy.dstPos = make_cudaPos(10, 2, 1);
    copy.extent = make_cudaExtent(20, 3, 3);
    copy.kind = cudaMemcpyDefault;
    MUST(cudaMemcpy3D(&copy));
    VALUE(checksum(volume.ptr, volume.pitch * 30));

    cudaMemPool_t pool;
    unsigned long long threshold = 77, told;
    MUST(cudaDeviceGetDefaultMemPool(&pool, 0));
    MUST(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
    MUST(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &told));
    VALUE(told);
    for (int round = 0; round < 3; round++) {
        int *scratch;
        MUST(cudaMallocAsync(&scratch, 3 << 20, 0));
        MUST(cudaMemsetAsync(scratch, round, 128));
        scale<<<1, 32>>>(scratch);
        MUST(cudaMemcpyAsync(pinned + round, scratch + 1, 4, cudaMemcpyDeviceToHost));
        MUST(cudaFreeAsync(scratch, 0));
    }
    MUST(cudaStreamSynchronize(0));
    VALUE(checksum(pinned, 12));

    size_t before, after, total;
    MUST(cudaMemGetInfo(&before, &total));
    MUST(cudaFree(large));
    MUST(cudaMemGetInfo(&after, &total));
    VALUE(after - before);
    MUST(cudaDeviceReset());
    MUST(cudaMemcpyFromSymbol(&value, counter, 4));
    VALUE(value);
}
