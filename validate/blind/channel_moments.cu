// The mean and variance of each channel of a batch.
extern "C" __global__ void channel_moments(const float *in, float *out, int batch) {
    __shared__ float sums[256], squares[256];
    float sum = 0, square = 0;
    for (int b = 0; b < batch; b++) {
        float v = in[(b * gridDim.x + blockIdx.x) * 256 + threadIdx.x];
        sum += v;
        square += v * v;
    }
    for (int d = 128; d; d /= 2) {
        sums[threadIdx.x] = sum;
        squares[threadIdx.x] = square;
        __syncthreads();
        if (threadIdx.x < d) sum += sums[threadIdx.x + d], square += squares[threadIdx.x + d];
        __syncthreads();
    }
    if (threadIdx.x == 0) out[2 * blockIdx.x] = sum / 8192, out[2 * blockIdx.x + 1] = square / 8192 - sum * sum / 8192 / 8192;
}
