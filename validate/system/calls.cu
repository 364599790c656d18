// What the calls of a program and of a kernel cost, and the latency and rate of textures.
// On a GPU:   nvcc -arch=sm_90 calls.cu -o calls && ./calls | grep , > calls.csv
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

enum { STEPS = 256, RUNS = 9 };

#define TIMED(name, setup, step)                                             \
    __global__ void name(cudaTextureObject_t t, long long *cycles, int *data) { \
        setup;                                                               \
        long long start;                                                     \
        for (int pass = 0; pass < 2; pass++) {                               \
            start = clock64();                                               \
            _Pragma("unroll 16") for (int i = 0; i < STEPS; i++) { step; }   \
        }                                                                    \
        *cycles = clock64() - start;                                         \
        data[1024] = (int)x;                                                 \
    }

__device__ void *kept[2 * STEPS];

TIMED(printf_call, int x = 0, printf("%d\n", i))
TIMED(malloc_call, int x = 0, kept[x++] = malloc(64))
TIMED(free_call, int x = 0, free(kept[x++]))
TIMED(load_chain, int x = 0, x = __ldg(data + x))
TIMED(fetch_chain, int x = 0, x = tex1Dfetch<int>(t, x))
TIMED(filter_chain, float x = 0, x = tex2D<float>(t, x, x))
TIMED(fetch_rate, int x = 0, x += tex1Dfetch<int>(t, threadIdx.x % 32 + i))
TIMED(filter_rate, float x = 0, x += tex2D<float>(t, threadIdx.x % 32 + 0.3f, i % 16 + 0.3f + i * 1e-4f))

__global__ void empty() {}

static double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

int main() {
    long long *cycles, told;
    int *data;
    cudaMalloc(&cycles, 8);
    cudaMalloc(&data, 1 << 20);
    cudaMemset(data, 0, 1 << 20);
    cudaResourceDesc line = {cudaResourceTypeLinear}, plane = {cudaResourceTypeArray};
    line.res.linear = {data, cudaCreateChannelDesc<int>(), 4096};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMallocArray(&plane.res.array.array, &format, 64, 64);
    cudaMemcpy2DToArray(plane.res.array.array, 0, 0, data, 256, 256, 64, cudaMemcpyDeviceToDevice);
    cudaTextureDesc how = {};
    cudaTextureObject_t fetched, filtered;
    cudaCreateTextureObject(&fetched, &line, &how, nullptr);
    how.filterMode = cudaFilterModeLinear;
    cudaCreateTextureObject(&filtered, &plane, &how, nullptr);

    const struct { const char *name; void (*kernel)(cudaTextureObject_t, long long *, int *); cudaTextureObject_t texture; int threads; } cases[] = {
        {"printf", printf_call, 0, 1}, {"malloc", malloc_call, 0, 1}, {"free", free_call, 0, 1},
        {"load_chain", load_chain, 0, 32}, {"fetch_chain", fetch_chain, fetched, 32}, {"filter_chain", filter_chain, filtered, 32},
        {"fetch_rate_32_warps", fetch_rate, fetched, 1024}, {"filter_rate_32_warps", filter_rate, filtered, 1024}};
    std::vector<double> figures[sizeof cases / sizeof *cases], launches;
    for (int run = 0; run < RUNS; run++) {
        for (auto &c : cases) {
            c.kernel<<<1, c.threads>>>(c.texture, cycles, data);
            cudaMemcpy(&told, cycles, 8, cudaMemcpyDeviceToHost);
            figures[&c - cases].push_back((double)told / STEPS);
        }
        auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < STEPS; i++)
            empty<<<1, 1>>>();
        launches.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / STEPS);
        cudaDeviceSynchronize();
    }
    puts("case,median,unit");
    for (auto &c : cases)
        printf("%s,%.1f,cycles a step\n", c.name, median(figures[&c - cases]));
    printf("launch_on_the_host,%.2f,us\n", median(launches));
    return cudaGetLastError();
}
