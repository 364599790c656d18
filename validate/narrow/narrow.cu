// The rate at which one SM takes loads that are narrow, or that wait for the same line.
// In each round, a warp makes LOADS loads that lie `APART` values from one another. Its lanes are `lane_stride` values
// apart, and each round moves on by `step`.
template <typename T, int LOADS, int APART> __device__ void run(const T *data, unsigned rounds, unsigned first, unsigned lane_stride, unsigned step) {
    const T *at = data + first + threadIdx.x % 32 * lane_stride + threadIdx.x / 32 * 256;
    unsigned any = 0;
#pragma unroll 1
    for (unsigned round = 0; round < rounds; round++, at += step + any)
#pragma unroll
        for (int i = 0; i < LOADS; i++) any |= at[i * APART];
    if (any) *(unsigned *)data = any;
}

#define KERNEL(name, T, LOADS, APART)                                                                                    \
    extern "C" __global__ void __launch_bounds__(1024, 1) name(const T *data, unsigned rounds, unsigned first, unsigned lane_stride, unsigned step) { \
        run<T, LOADS, APART>(data, rounds, first, lane_stride, step);                                                    \
    }

KERNEL(bytes_rows, unsigned char, 16, 128)
KERNEL(bytes_window, unsigned char, 16, 1)
KERNEL(halves_rows, short, 16, 64)
KERNEL(halves_window, short, 16, 1)
KERNEL(words_rows, unsigned, 16, 32)
KERNEL(words_window, unsigned, 16, 1)
KERNEL(words_long_window, unsigned, 32, 1)
