// The relative entropy of pairs of rows, summed in shared memory.
extern "C" __global__ void relative_entropy(const float *p, const float *q, float *out, int width) {
    __shared__ float sums[128];
    float sum = 0;
    for (int k = threadIdx.x; k < width; k += 128) {
        float a = p[blockIdx.x * width + k] + 1e-6f, b = q[blockIdx.x * width + k] + 1e-6f;
        sum += a * logf(a / b) - a + b;
    }
    sums[threadIdx.x] = sum;
    for (int d = 64; d; d /= 2) {
        __syncthreads();
        if (threadIdx.x < d) sums[threadIdx.x] += sums[threadIdx.x + d];
    }
    if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}
