// Kernels that need the loader and the driver. Each is launched as one block of 64 threads, and thread t leaves
// in out[t] what tests/loading/features.c expects of it.
#include <cassert>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>

namespace cg = cooperative_groups;

struct Eight { int values[8]; };
struct Long { int first; int padding[1200]; };
struct __attribute__((packed)) Packed { char letter; int *pointer; };
struct Base { __device__ virtual int apply(int x) { return x; } };
struct Derived : Base { __device__ int apply(int x) override { return x + 5; } };

__device__ __noinline__ int pick(const int *values, int i) { return values[i]; }
__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ __noinline__ int plus_one(int x) { return x + 1; }
__device__ __noinline__ int twice(int x) { return 2 * x; }
__device__ __noinline__ int by_case(int x) {
    switch (x) {
    case 0: return plus_one(x);
    case 1: return twice(x) + 7;
    case 2: return fibonacci(x + 5);
    case 3: return twice(plus_one(x));
    case 4: return plus_one(twice(x)) + 2;
    case 5: return fibonacci(x);
    case 6: return twice(twice(x));
    default: return 3;
    }
}

__device__ int (*functions[2])(int) = {plus_one, twice};
__device__ int table[4] = {10, 20, 30, 40};
__device__ int *third = &table[2];
__device__ Packed packed = {'p', &table[3]};
__constant__ int constants[4] = {1, 2, 3, 4};
__constant__ int *second = &table[1];
__device__ const int *last_constant = &constants[3];
__shared__ int common[64];
extern __shared__ int dynamic[];

__device__ __noinline__ int mirrored(int i) {
    common[i] = i;
    __syncthreads();
    return common[63 - i];
}

#define KERNEL(name, ...) extern "C" __global__ void name(int *out, ##__VA_ARGS__)
#define T threadIdx.x

KERNEL(grid_constant, const __grid_constant__ Eight eight) { out[T] = pick(eight.values, T % 8); }
KERNEL(either, const __grid_constant__ Eight eight) { out[T] = (out[T] ? out : eight.values)[T % 8]; }
KERNEL(long_parameters, const __grid_constant__ Long data) { out[T] = data.first + pick(&data.first, 0); }
KERNEL(spaces, const __grid_constant__ Eight eight) {
    const int *volatile pointers[] = {out, &eight.values[7], &constants[3], last_constant};
    const int *pointer = pointers[T % 4];
    out[T] = __isGridConstant(pointer) + 2 * __isConstant(pointer);
}
KERNEL(constant_pointer) { out[T] = pick(constants, T % 4) + 10 * (last_constant == &constants[3]); }
KERNEL(variables) { out[T] = table[T % 4] + *third + *packed.pointer + *second + constants[T % 4] + *last_constant; }
KERNEL(recursion) { out[T] = fibonacci(T % 8); }
KERNEL(function_pointers) { out[T] = functions[T % 2](T); }
KERNEL(virtual_calls) {
    Base base;
    Derived derived;
    Base *volatile object = T % 2 ? &derived : &base;
    out[T] = object->apply(T);
}
KERNEL(jump_table) { out[T] = by_case(T % 8); }
KERNEL(shared_variables) {
    __shared__ int own[64];
    own[T] = 100;
    dynamic[T] = 1000;
    int other = mirrored(T);
    out[T] = other + own[63 - T] + pick(dynamic, T ^ 1);
}
KERNEL(stack_allocation, int count) {
    int *values = (int *)alloca(count * sizeof(int));
    for (int i = 0; i < count; i++)
        values[i] = 3 * i;
    out[T] = pick(values, T);
}
KERNEL(large_tile) { out[T] = cg::reduce(cg::tiled_partition<64>(cg::this_thread_block()), (int)T, cg::plus<int>()); }
KERNEL(grid_barrier) {
    out[T] = T;
    cg::this_grid().sync();
    out[T] += 1;
}
KERNEL(driver_calls, int which) {
    if (which == 1)
        printf("%d", out[T]);
    assert(which != 2);
    out[T] = which == 3 ? *(int *)malloc(4) : 1;
}
