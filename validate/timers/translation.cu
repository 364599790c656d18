// The TLBs. Loads that hit in L2 go to one line in each of many pages: one after another for the latency, and
// from all SMs at once for the rate.
#include "timers.cuh"

__global__ void in_turn(char *memory, size_t stride, int pages) {
    for (int pass = 0; pass < 3; pass++) {
        unsigned sum = 0;
        for (int page = 0; page < pages; page++) sum += timed(memory + page * stride + (page * 4224 & 0x7f80));
        results[0] = sum / pages;
    }
}

__global__ void at_once(char *memory, size_t stride, int pages) {
    unsigned any = 0, start = now();
    for (int i = 0; i < 64; i++) {
        unsigned page = hashed((blockIdx.x * blockDim.x + threadIdx.x) * 64 + i) % pages;
        any |= __ldcg((unsigned *)(memory + page * stride + (hashed(page) & 0xff80)));
    }
    if (!__syncthreads_or(any) && blockIdx.x == 0) results[1] = now() - start;
}

int main() {
    size_t bytes = 32ull << 30;
    char *memory = zeros(bytes);
    puts("stride_mib,pages,latency,cycles_per_lane_in_each_sm");
    for (size_t stride : {2 << 20, 32 << 20})
        for (int pages = 8; pages * stride <= bytes; pages *= 2) {
            in_turn<<<1, 1>>>(memory, stride, pages);
            for (int pass = 0; pass < 2; pass++) at_once<<<132, 1024>>>(memory, stride, pages);
            auto cycles = take();
            printf("%zu,%d,%u,%.2f\n", stride >> 20, pages, cycles[0], cycles[1] / 65536.0);
        }
}
