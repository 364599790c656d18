// Counts pairs of true and predicted classes, first in shared memory.
extern "C" __global__ void confusion_counts(const unsigned char *truth, const unsigned char *guess, unsigned *counts, int classes, int n) {
    __shared__ unsigned local[1024];
    for (int k = threadIdx.x; k < classes * classes; k += blockDim.x) local[k] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&local[truth[i] * classes + guess[i]], 1);
    __syncthreads();
    for (int k = threadIdx.x; k < classes * classes; k += blockDim.x)
        if (local[k]) atomicAdd(&counts[k], local[k]);
}
