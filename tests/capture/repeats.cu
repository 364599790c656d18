// Kernels whose work could depend on their data or their pointers, each launched again and again.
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

// Its place comes through local memory.
extern "C" __global__ void spilled(float *data, int index) {
    volatile int places[4];
    for (int i = 0; i < 4; i++) places[i] = threadIdx.x ^ i;
    data[places[index]] += 1;
}

// It tests its pointer, which moves from row to row.
extern "C" __global__ void aligned(float *row) {
    if ((size_t)row % 16 == 0) row[threadIdx.x] += 1;
}

// Its second pointer only says where to stop. In one launch that is much later.
extern "C" __global__ void ranged(float *begin, float *end) {
    for (float *at = begin + threadIdx.x; at < end; at += 32) *at += 1;
}

int main() {
    float *data, *rows;
    cudaMalloc(&data, 512);
    cudaMalloc(&rows, 64 * 128);
    cudaMemset(rows, 0, 64 * 128);
    cudaMemset(data, 0, 512);
    for (int i = 0; i < LAUNCHES; i++) {
        steady<<<1, 32>>>(data);
        growing<<<1, 32>>>(data);
        flagged<<<1, 32>>>(data);
        spilled<<<1, 32>>>(data, 1);
        aligned<<<1, 32>>>(rows + 32 * i);
        ranged<<<1, 32>>>(rows, rows + 32 * (i == 13 ? 63 : 1 + i % 2));
    }
    return cudaDeviceSynchronize();
}
