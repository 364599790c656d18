// printf, the heap and assert in kernels.
#include "show.h"

#include <cassert>

__global__ void print(double x) {
    __shared__ char shared[3];
    char local[] = {'l', (char)('o' + threadIdx.x), 0};
    shared[0] = 's', shared[1] = 'h', shared[2] = 0;
    int count = printf("%d %5u|%-5x|%05o %hd %lld %llu %c\n", -1, 2u, 255, 8, (short)-3, -(1LL << 40), ~0ULL, 'z');
    printf("%f %8.2e %+g %G %a %% %.3f\n", x, x, x, x * 1e-20, x, (float)x);
    printf("%s %6s %-6s| %.2s %s %p %ld\n", "text", local, shared, "cut", (char *)nullptr, (void *)0x1230, -5L);
    printf("%d arguments\n", count);
}

__global__ void allocate(int **blocks) {
    blocks[threadIdx.x] = new int[threadIdx.x + 1];
    for (int i = 0; i <= threadIdx.x; i++)
        blocks[threadIdx.x][i] = i;
}

__global__ void add_up(int **blocks, int *out) {
    for (int i = 0; i <= threadIdx.x; i++)
        atomicAdd(out, blocks[threadIdx.x][i] + (size_t)blocks[threadIdx.x] % 16);
    delete[] blocks[threadIdx.x];
}

__global__ void exhaust(int *out) {
    for (int round = 0; round < 10; round++) {
        void *large = malloc(12 << 20);
        *out += large != nullptr;
        free(large);
    }
    *out += 100 * (malloc(64 << 20) == nullptr);
}

__device__ __noinline__ int depth(int n) {
    volatile int frame[16] = {n};
    return n ? depth(n - 1) + frame[0] : 0;
}
__global__ void recurse(int *out) { *out = depth(100); }

__global__ void check(int limit) { assert(threadIdx.x < limit); }

int main() {
    size_t limit;
    for (cudaLimit kind : {cudaLimitStackSize, cudaLimitMallocHeapSize}) {
        MUST(cudaDeviceGetLimit(&limit, kind));
        VALUE(limit);
    }
    MUST(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
    MUST(cudaDeviceSetLimit(cudaLimitStackSize, 16 << 10));
    puts("before");
    print<<<1, 1>>>(1234.5678);
    MUST(cudaDeviceSynchronize());
    puts("after");
    int **blocks = zeros<int *>(100), *out = zeros<int>(3);
    allocate<<<1, 100>>>(blocks);
    add_up<<<1, 100>>>(blocks, out);
    exhaust<<<1, 1>>>(out + 1);
    recurse<<<1, 1>>>(out + 2);
    for (int i = 0; i < 3; i++)
        VALUE(first_of(out + i));
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
    check<<<1, 4>>>(3);
    SHOW(cudaDeviceSynchronize());
}
