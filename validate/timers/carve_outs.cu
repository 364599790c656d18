// The carve-out that the driver gives a launch, for some sizes of block and of shared memory. The profiler tells it:
//     ncu --metrics launch__shared_mem_config_size ./carve_outs
#include <initializer_list>

__global__ void nothing() {}

int main() {
    for (int threads : {64, 256, 1024})
        for (int shared : {0, 1024, 4096, 8192, 16384, 32768, 49152}) nothing<<<1024, threads, shared>>>();
    return cudaDeviceSynchronize();
}
