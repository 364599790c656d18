// Whether a copy leaves its bytes in L2: the mean latency of loads from the first and the last eighth of its target.
// On a GPU:   nvcc -arch=sm_90 copies_in_l2.cu -o copies_in_l2 && ./copies_in_l2 > copies_in_l2.csv
#include <cstdio>
#include <cstdlib>

enum { MIB = 1 << 20, LARGEST = 64 * MIB, FLUSHED = 128 * MIB, PROBES = 256 };

__global__ void flush(const int4 *other, int *out) {
    if (__ldcg(other + (blockIdx.x * blockDim.x + threadIdx.x) * 2).x)
        *out = 1;
}

// All bytes are zero, so each load's address can depend on the load before.
__global__ void probe(const char *bytes, size_t stride, int *out) {
    size_t at = 0;
    long long start = clock64();
    for (int i = 0; i < PROBES; i++)
        at += stride + __ldcg(bytes + at);
    out[1] = (int)at;
    out[0] = at ? (int)((clock64() - start) / PROBES) : 0;
}

static int latency_in(const char *bytes, size_t size, int *out) {
    int cycles;
    probe<<<1, 1>>>(bytes, size / PROBES, out);
    cudaMemcpy(&cycles, out, sizeof cycles, cudaMemcpyDeviceToHost);
    return cycles;
}

int main() {
    const char *ways[] = {"nothing", "from_pageable", "from_pinned", "within_gpu", "fill", "to_host"};
    char *target, *source, *other, *pinned, *pageable = (char *)calloc(LARGEST, 1);
    int *out;
    cudaMalloc(&target, LARGEST), cudaMalloc(&source, LARGEST), cudaMalloc(&other, FLUSHED), cudaMalloc(&out, 8);
    cudaMallocHost(&pinned, LARGEST);
    cudaMemset(target, 0, LARGEST), cudaMemset(source, 0, LARGEST), cudaMemset(other, 0, FLUSHED);
    cudaMemcpy(pinned, target, LARGEST, cudaMemcpyDeviceToHost);
    puts("way,mib,first_eighth,last_eighth");
    for (int way = 0; way < 6; way++)
        for (size_t size = MIB; size <= LARGEST; size *= 4) {
            flush<<<FLUSHED / 32 / 256, 256>>>((int4 *)other, out);
            if (way == 1 || way == 2 || way == 3)
                cudaMemcpy(target, way == 1 ? pageable : way == 2 ? pinned : source, size, cudaMemcpyDefault);
            if (way == 4)
                cudaMemset(target, 0, size);
            if (way == 5)
                cudaMemcpy(pinned, target, size, cudaMemcpyDefault);
            int first = latency_in(target, size / 8, out), last = latency_in(target + size / 8 * 7, size / 8, out);
            printf("%s,%zu,%d,%d\n", ways[way], size / MIB, first, last);
        }
}
