// The autocorrelation of each frame of a signal at 64 lags.
extern "C" __global__ void lag_products(const float *signal, float *out, int length) {
    __shared__ float frame[512];
    for (int k = threadIdx.x; k < length; k += blockDim.x) frame[k] = signal[blockIdx.x * length + k] - 0.5f;
    __syncthreads();
    float sum = 0;
    for (int k = threadIdx.x; k < length; k++) sum += frame[k] * frame[k - threadIdx.x];
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
