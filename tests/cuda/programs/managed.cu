// The host and a kernel take turns on 8 MiB of managed memory. The status is 0 if both saw the other's writes.
#include "show.h"

enum { COUNT = 2 << 20, STRIDE = 1024 };

__global__ void add_one(int *numbers) { numbers[(blockIdx.x * blockDim.x + threadIdx.x) * STRIDE] += 1; }

int main(int argc, char **argv) {
    int *numbers;
    MUST(cudaMallocManaged(&numbers, COUNT * sizeof(int)));
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < COUNT; i++)
            numbers[i] = i + round;
        if (argc > 1)
            MUST(cudaMemPrefetchAsync(numbers, COUNT * sizeof(int), {cudaMemLocationTypeDevice, 0}, 0));
        add_one<<<COUNT / STRIDE / 128, 128>>>(numbers);
        MUST(cudaDeviceSynchronize());
        for (int i = 0; i < COUNT; i++)
            if (numbers[i] != i + round + (i % STRIDE == 0))
                return 1;
    }
}
