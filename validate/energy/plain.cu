// Microbenchmarks of energy on the values that kernels mostly have: small indices, and floats from 0 to 1.
// Fewer of their bits change than in energy.cu, so the costs that are fitted to both lie in between.
#define BENCHMARK(name, ...) extern "C" __global__ void name(float *data, unsigned steps, ##__VA_ARGS__)

enum { CHAINS = 8, UNROLLED = 64, TILE = 1024 };

__device__ unsigned thread() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

// Keeps the compiler from dropping the work, and never stores.
__device__ void keep(float *data, float value) {
    if (value == -1) *data = value;
}

template <typename Next> __device__ void indices(float *data, unsigned steps, Next next) {
    unsigned x[CHAINS];
    for (int i = 0; i < CHAINS; i++) x[i] = thread() + i;
#pragma unroll 1
    for (unsigned step = 0; step < steps; step++)
#pragma unroll
        for (int i = 0; i < UNROLLED; i++) next(x[i % CHAINS], step);
    for (int i = 0; i < CHAINS; i++) keep(data, __uint_as_float(x[i]));
}

BENCHMARK(index_logic) {
    indices(data, steps, [](unsigned &x, unsigned step) { asm volatile("lop3.b32 %0, %0, %1, 5, 0x96;" : "+r"(x) : "r"(step)); });
}

BENCHMARK(index_products, unsigned one) {
    indices(data, steps, [=](unsigned &x, unsigned step) { asm volatile("mad.lo.u32 %0, %0, %1, %2;" : "+r"(x) : "r"(one), "r"(step)); });
}

BENCHMARK(float_sums) {
    float factors[CHAINS], sums[CHAINS] = {};
    for (int i = 0; i < CHAINS; i++) factors[i] = data[threadIdx.x + i * blockDim.x];
#pragma unroll 1
    for (unsigned step = 0; step < steps; step++)
#pragma unroll
        for (int i = 0; i < UNROLLED; i++) sums[i % CHAINS] += factors[i % CHAINS] * factors[i / CHAINS];
    for (int i = 0; i < CHAINS; i++) keep(data, sums[i]);
}

// Unlike instructions one after another. Only the lanes of the mask work.
template <int UNROLLED_STEPS> __device__ void mixture(float *data, unsigned steps, unsigned lanes) {
    float x = data[threadIdx.x], y = data[threadIdx.x + blockDim.x];
    unsigned count = 0;
    if (!(lanes >> threadIdx.x % 32 & 1)) return;
#pragma unroll UNROLLED_STEPS
    for (unsigned step = 0; step < steps; step++) {
        x = 3.9f * x * (1 - x);
        y = fmaxf(y * 0.5f + x, 0.25f);
        count += x > 0.5f ? step : 1;
    }
    keep(data, x + y + count);
}

BENCHMARK(mixture_rolled, unsigned lanes) {
    mixture<1>(data, steps, lanes);
}

BENCHMARK(mixture_unrolled, unsigned lanes) {
    mixture<16>(data, steps, lanes);
}

// Each lane is `stride` floats from the next, within `size` floats, a power of two.
BENCHMARK(load_words, unsigned size, unsigned stride) {
    float sum = 0;
#pragma unroll 1
    for (unsigned step = 0; step < steps; step++) {
        const float *first = data + (threadIdx.x % 32 * stride + step * 32 & size - 1);
#pragma unroll
        for (int i = 0; i < 16; i++) sum += __ldca(first + i * 32);
    }
    keep(data, sum);
}

BENCHMARK(shuffles) {
    float x[CHAINS];
    for (int i = 0; i < CHAINS; i++) x[i] = data[threadIdx.x + i * blockDim.x];
#pragma unroll 1
    for (unsigned step = 0; step < steps; step++)
#pragma unroll
        for (int i = 0; i < CHAINS; i++) x[i] = __shfl_xor_sync(~0u, x[i], i + 1);
    for (int i = 0; i < CHAINS; i++) keep(data, x[i]);
}

// All lanes read one word.
BENCHMARK(shared_broadcast) {
    __shared__ volatile float tile[TILE];
    for (unsigned i = threadIdx.x; i < TILE; i += blockDim.x) tile[i] = data[i];
    __syncthreads();
    float sum = 0;
#pragma unroll 1
    for (unsigned step = 0; step < steps; step++)
#pragma unroll
        for (int i = 0; i < 16; i++) sum += tile[threadIdx.x / 32 + i * 33];
    keep(data, sum);
}

// The rest have a thread for each value, and so start many blocks. They take `steps` for the number of values.
BENCHMARK(blocks) {
    if (thread() >= steps) *data = 0;
}

BENCHMARK(copy_words) {
    data[steps + thread()] = data[thread()];
}

// `steps` is a power of two here.
BENCHMARK(load_scattered) {
    unsigned x = thread() * 0x9e3779b9;
    keep(data, data[(x ^ x >> 15) * 0x2c1b3c6d >> 4 & steps - 1]);
}

BENCHMARK(add_words) {
    atomicAdd(&data[thread() % steps], 0.3f);
}
