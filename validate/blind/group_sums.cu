// Sums by key, first in shared memory.
extern "C" __global__ void group_sums(const int *keys, const int *values, int *sums, int n) {
    __shared__ int own[512];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * 512 + threadIdx.x; i < n; i += gridDim.x * 512) atomicAdd(&own[keys[i]], values[i]);
    __syncthreads();
    atomicAdd(&sums[threadIdx.x], own[threadIdx.x]);
}
