// What two events measure around nothing, and around empty kernels, when the host has given all commands beforehand.
// On a GPU:   nvcc -arch=sm_90 events.cu -o events && ./events > events.csv
#include <algorithm>
#include <cstdio>

enum { RUNS = 101, BUSY_CYCLES = 400000 };

__global__ void empty() {}

__global__ void busy() {
    for (long long start = clock64(); clock64() - start < BUSY_CYCLES;) {}
}

int main() {
    cudaEvent_t start, end;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    puts("launches,microseconds");
    for (int launches : {0, 1, 2, 3, 4, 8, 16}) {
        float milliseconds[RUNS];
        for (float &taken : milliseconds) {
            busy<<<1, 1>>>();
            cudaEventRecord(start);
            for (int i = 0; i < launches; i++) empty<<<1, 1>>>();
            cudaEventRecord(end);
            cudaEventSynchronize(end);
            cudaEventElapsedTime(&taken, start, end);
        }
        std::sort(milliseconds, milliseconds + RUNS);
        printf("%d,%.2f\n", launches, 1000 * milliseconds[RUNS / 2]);
    }
}
