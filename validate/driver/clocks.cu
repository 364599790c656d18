// The clocks of the SMs, L2 and DRAM, and the cycles that the profiler counts as a sub-core's active ones.
// clocks.csv has the figures of
//   ncu --clock-control none --metrics LIST ./clocks
// for each launch, where LIST names its metrics.
__global__ void spin(long long cycles, int only_warp) {
    if (only_warp >= 0 && threadIdx.x / 32 != only_warp)
        return;
    long long start = clock64();
    while (clock64() - start < cycles) {
    }
}

int main() {
    spin<<<132, 32>>>(200000, -1);
    spin<<<132, 64>>>(200000, -1);
    spin<<<132, 128>>>(200000, 1);
    spin<<<132, 128>>>(200000, -1);
    return cudaDeviceSynchronize();
}
