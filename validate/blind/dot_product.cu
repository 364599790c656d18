// A dot product that ends in one atomic for each warp.
extern "C" __global__ void dot_product(const int *a, const int *b, int *sum, int n) {
    int own = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) own += a[i] * b[i];
    for (int d = 16; d; d /= 2) own += __shfl_down_sync(~0u, own, d);
    if (threadIdx.x % 32 == 0) atomicAdd(sum, own);
}
