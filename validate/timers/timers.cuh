// What the programs here share. Each times something with the SM's clock, and prints a CSV table.
//     nvcc -arch=sm_90 --extended-lambda NAME.cu -o NAME && ./NAME > NAME.csv
#include <algorithm>
#include <cstdio>
#include <vector>

__device__ unsigned results[1 << 17];

// Copies the results back, once the last kernel has ended.
static std::vector<unsigned> take() {
    std::vector<unsigned> taken(1 << 17);
    cudaMemcpyFromSymbol(taken.data(), results, sizeof results);
    return taken;
}

static char *zeros(size_t bytes) {
    char *memory;
    cudaMalloc(&memory, bytes);
    cudaMemset(memory, 0, bytes);
    return memory;
}

__device__ __forceinline__ unsigned now() {
    unsigned cycle;
    asm volatile("mov.u32 %0, %%clock;" : "=r"(cycle)::"memory");
    return cycle;
}

__device__ unsigned own_sm() {
    unsigned sm;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
    return sm;
}

__device__ unsigned hashed(unsigned x) {
    x = (x ^ x >> 15) * 0x2c1b3c6d;
    x = (x ^ x >> 12) * 0x297a2d39;
    return x ^ x >> 15;
}

// The cycles of one load past L1, or of one atomic.
template <bool ATOMIC = false> __device__ __forceinline__ unsigned timed(char *at) {
    __shared__ volatile unsigned sink;
    unsigned start = now();
    sink = ATOMIC ? atomicExch((unsigned *)at, 0) : __ldcg((unsigned *)at);
    return now() - start;
}

__global__ void read_all(const unsigned *words, unsigned count) {
    unsigned any = 0;
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) any |= __ldcg(words + i);
    if (any) results[0] = any;
}

static void empty_l2() {
    static char *other = zeros(128 << 20);
    read_all<<<264, 1024>>>((unsigned *)other, 32 << 20);
}
