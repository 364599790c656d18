// The latencies of scattered loads from DRAM. The two peaks are the partitions. The flat tail behind each is as
// long as a refresh, and its share is the part of the time in which a bank refreshes.
#include "timers.cuh"

enum { WARPS = 32, LOADS = 256, BIN = 50 };

__global__ void scatter(char *memory) {
    int warp = threadIdx.x / 32;
    for (int i = 0; threadIdx.x % 32 == 0 && i < LOADS; i++)
        results[warp * LOADS + i] = timed(memory + hashed(warp * LOADS + i) % (1 << 20) * 128);
}

int main() {
    char *memory = zeros(128 << 20);
    empty_l2();
    scatter<<<1, 32 * WARPS>>>(memory);
    auto cycles = take();
    puts("from_cycles,loads");
    for (unsigned from = 200; from < 1600; from += BIN)
        printf("%u,%td\n", from, std::count_if(&cycles[0], &cycles[WARPS * LOADS], [=](unsigned c) { return c - from < BIN; }));
}
