// The cycles of one step of a dependent chain, in blocks of 1, 8 and 32 warps. wsim exec runs this too.
#include "timers.cuh"

enum { STEPS = 128 };

// `zero` and `one` are unknown to the compiler.
struct Chain {
    unsigned x, zero, step, *shared, *global;
    float y, one;
};

template <typename Step> __global__ void __launch_bounds__(1024) run(unsigned zero, float one, unsigned *global, Step step) {
    __shared__ unsigned shared[1024];
    shared[threadIdx.x] = 0;
    Chain c = {threadIdx.x * zero, zero, 0, shared, global, one + threadIdx.x * zero, one};
    unsigned start = 0;
#pragma unroll 1
    for (int round = -2; round < STEPS / 4; round++) {
        if (round == 0) {
            __syncthreads();
            start = now();
        }
#pragma unroll
        for (int i = 0; i < 4; i++, c.step++) {
            step(c);
            asm volatile("" : "+r"(c.x), "+f"(c.y)::"memory");
        }
    }
    __syncthreads();
    if (blockIdx.x == 0) results[0] = now() - start;
    if (c.x + c.y == 1.25f) results[1] = 1;
}

#define CHAIN(name, blocks, ...)                                                                 \
    do {                                                                                         \
        auto step = [] __device__(Chain & c) { __VA_ARGS__; };                                   \
        printf("%s", name);                                                                      \
        for (int warps : {1, 8, 32}) {                                                           \
            empty_l2();                                                                          \
            run<<<blocks, 32 * warps>>>(0, 1, memory, step);                                     \
            printf(",%.1f", take()[0] / (double)STEPS);                                          \
        }                                                                                        \
        puts("");                                                                                \
    } while (0)

__device__ __noinline__ unsigned callee(unsigned x) {
    return 3 * x + 1;
}

int main() {
    unsigned *memory = (unsigned *)zeros(16 << 20);
    puts("step,warps_1,warps_8,warps_32");
    CHAIN("multiply_add", 1, c.x = c.x * c.zero + c.zero);
    CHAIN("call_and_return", 1, c.x = callee(c.x));
    CHAIN("divide", 1, c.y = c.one / c.y + c.zero);
    CHAIN("divide_checked_late", 1, float q = __uint_as_float(((volatile unsigned *)c.shared)[c.step]) + c.one; c.y = 2 * c.one - q * q / c.y);
    CHAIN("barrier", 1, __syncthreads());
    CHAIN("barrier_or", 1, c.x = __syncthreads_or(c.x));
    CHAIN("barrier_count", 1, c.x = __syncthreads_count(c.x));
    CHAIN("match_1_value", 1, c.x = __match_any_sync(~0u, c.x) & c.zero);
    CHAIN("match_32_values", 1, c.x = __match_any_sync(~0u, c.x + threadIdx.x) & c.zero);
    CHAIN("load_column", 1, c.x = c.global[threadIdx.x * 32 + c.x]);
    CHAIN("load_column_and_store", 1, c.x = c.global[threadIdx.x * 32 + c.x]; c.global[65536 + threadIdx.x] = c.x);
    CHAIN("miss_in_one_sm", 1, c.x = c.global[c.step * 1024 + threadIdx.x + c.x]);
    CHAIN("miss_in_all_sms_alike", 132, c.x = c.global[c.step * 1024 + threadIdx.x + c.x]);
}
