// The instruction caches: one warp runs a loop of independent additions, eight to a line of code. Its first pass
// finds them cold. Each later one pays for its jump, and for what does not fit.
#include "timers.cuh"

template <int LINES> __global__ void loop(float x, int passes) {
    float sums[8];
    for (int i = 0; i < 8; i++) sums[i] = x + i;
    unsigned start = now();
#pragma unroll 1
    for (int pass = 0; pass < passes; pass++) {
#pragma unroll
        for (int i = 0; i < 8 * LINES; i++) asm volatile("add.f32 %0, %0, %0;" : "+f"(sums[i % 8]));
        results[pass] = now() - start;
    }
    for (int i = 0; i < 8; i++) results[passes + i] = sums[i];
}

template <int... LINES> void measure() {
    auto row = [](int lines, void (*kernel)(float, int)) {
        empty_l2();
        kernel<<<1, 32>>>(0, 12);
        auto ends = take();
        printf("%d,%u,%u\n", lines * 128, ends[0], (ends[11] - ends[1]) / 10);
    };
    (row(LINES, loop<LINES>), ...);
}

int main() {
    puts("bytes,first_pass,later_pass");
    measure<4, 8, 16, 32, 40, 44, 48, 64, 128, 248, 288, 384, 960, 1280>();
}
