// Three kernels whose work could depend on their data, each launched again and again with the same arguments.
enum { LAUNCHES = 24 };

// Its place comes through shared memory, and is always the same.
extern "C" __global__ void steady(float *data) {
    __shared__ volatile int place[32];
    place[threadIdx.x] = threadIdx.x;
    data[place[31 - threadIdx.x]] += 1;
}

// Its loop ends on a float, later each time.
extern "C" __global__ void growing(float *data) {
    float limit = data[32 + threadIdx.x] * 20;
    float x = 0;
    for (; x * x < limit * limit; x += 1) {}
    data[32 + threadIdx.x] = x / 20 + 1;
}

// A flag that it loads would give it more to do, but is never set.
extern "C" __global__ void flagged(float *data) {
    if (((int *)data)[64]) data[96 + threadIdx.x] = sinf(data[threadIdx.x]);
}

int main() {
    float *data;
    cudaMalloc(&data, 512);
    cudaMemset(data, 0, 512);
    for (int i = 0; i < LAUNCHES; i++) {
        steady<<<1, 32>>>(data);
        growing<<<1, 32>>>(data);
        flagged<<<1, 32>>>(data);
    }
    return cudaDeviceSynchronize();
}
