// The blocks that fit an SM, as the driver gives them, by barriers, shared memory and preferred carve-out.
// On a GPU:   nvcc -arch=sm_90 occupancy.cu -o occupancy && ./occupancy > occupancy.csv
#include <cstdio>

template <int BARRIERS> __global__ void meet() { asm volatile("bar.sync %0, 32;" ::"n"(BARRIERS - 1)); }

template <int BARRIERS> void print_rows() {
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, meet<BARRIERS>);
    cudaFuncSetAttribute(meet<BARRIERS>, cudaFuncAttributeMaxDynamicSharedMemorySize, 200000);
    for (int percent : {-1, 0, 10, 50, 100})
        for (int threads : {32, 416})
            for (int shared : {0, 5000, 70000}) {
                int blocks = -1;
                cudaFuncSetAttribute(meet<BARRIERS>, cudaFuncAttributePreferredSharedMemoryCarveout, percent);
                cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, meet<BARRIERS>, threads, shared);
                printf("%d,%d,%d,%d,%d,%d\n", BARRIERS, attributes.numRegs, percent, threads, shared, blocks);
            }
}

int main() {
    puts("barriers,registers,carve_out_percent,threads,shared,blocks");
    print_rows<1>(), print_rows<3>(), print_rows<7>(), print_rows<16>();
    return cudaGetLastError();
}
