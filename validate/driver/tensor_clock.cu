// The clock of an SM while its tensor cores work, or those of another. It prints CSV, with MHz in 16 spans of 10,000 cycles.
//     nvcc -std=c++17 -gencode arch=compute_90a,code=sm_90a tensor_clock.cu -o tensor_clock && ./tensor_clock >tensor_clock.csv
#include "../micro/hopper.cuh"
#include <cstdio>

enum { SPANS = 16, SPAN_CYCLES = 10000, SMS = 132 };
enum Work { NONE, WARPGROUP, HALVES, BYTES, DOUBLES };

WGMMA(N64, 32, ".sync.aligned.m64n64k16.f32.f16.f16", SHARED_A, "1, 1, 1, 0, 0");

__device__ unsigned long long nanoseconds() {
    unsigned long long time;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
}

template <Work WORK> __device__ void multiply(uint32_t (&d)[32], double (&wide)[2]) {
    if (WORK == WARPGROUP) {
        wgmma_fence();
        N64::run(d, {describe(2048, 16, 1024, 1), describe(10240, 16, 1024, 1)});
        wgmma_commit();
        wgmma_wait<0>();
    }
    if (WORK == HALVES) PTX("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%0, %1}, {%0}, {%0, %1};" : "+r"(d[0]), "+r"(d[1]) :);
    if (WORK == BYTES) PTX("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%0}, {%1}, {%0, %1};" : "+r"(d[0]), "+r"(d[1]) :);
    if (WORK == DOUBLES) PTX("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%0}, {%1}, {%0, %1};" : "+d"(wide[0]), "+d"(wide[1]) :);
}

// SM 0 multiplies for `busy` cycles at the start of spans 4 to 9.
template <Work WORK> __global__ void watch(float *megahertz, int busy) {
    uint32_t d[32] = {}, sm;
    double wide[2] = {};
    asm("mov.u32 %0, %%smid;" : "=r"(sm));
    pin(d);
    for (int span = 0; span < SPANS; span++) {
        unsigned long long began = nanoseconds();
        long long start = clock64();
        while (__syncthreads_and(sm == 0 && span >= 4 && span < 10 && clock64() - start < busy)) multiply<WORK>(d, wide);
        while (clock64() - start < SPAN_CYCLES)
            ;
        megahertz[sm * SPANS + span] = 1000.0f * (clock64() - start) / (nanoseconds() - began);
    }
    pin(d);
    if (busy < 0) *megahertz = d[0] + wide[0];
}

template <Work WORK> void measure(const char *name, int busy) {
    static float megahertz[SMS][SPANS];
    float *on_gpu;
    cudaMalloc(&on_gpu, sizeof megahertz);
    cudaFuncSetAttribute(watch<WORK>, cudaFuncAttributeMaxDynamicSharedMemorySize, 200 << 10);
    for (int run = 0; run < 2; run++) watch<WORK><<<SMS, 128, 200 << 10>>>(on_gpu, busy);
    cudaMemcpy(megahertz, on_gpu, sizeof megahertz, cudaMemcpyDeviceToHost);
    printf("%s,%d,", name, busy);
    for (float clock : megahertz[0]) printf(" %.0f", clock);
    printf(",");
    for (int sm = 0; sm < SMS; sm++)
        if (megahertz[sm][6] + megahertz[sm][7] < 0.97 * (megahertz[sm][1] + megahertz[sm][2])) printf(" %d", sm);
    puts("");
}

int main() {
    puts("work,busy_cycles,megahertz_of_sm_0,slowed_sms");
    measure<NONE>("none", SPAN_CYCLES);
    for (int busy : {10000, 5000, 2000, 500}) measure<WARPGROUP>("wgmma", busy);
    measure<HALVES>("hmma", SPAN_CYCLES);
    measure<BYTES>("imma", SPAN_CYCLES);
    measure<DOUBLES>("dmma", SPAN_CYCLES);
    return cudaGetLastError();
}
