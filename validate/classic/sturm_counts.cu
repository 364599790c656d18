// Bisection for the eigenvalues of a tridiagonal matrix in shared memory.
extern "C" __global__ void sturm_counts(const float *d, const float *e, float *out, int n) {
    __shared__ float diagonal[256], beside[256];
    diagonal[threadIdx.x] = d[threadIdx.x];
    beside[threadIdx.x] = e[threadIdx.x];
    __syncthreads();
    float low = -2, high = 3;
    for (int step = 0; step < 3; step++) {
        float middle = (low + high) / 2 + blockIdx.x * 0.01f, q = 1;
        int below = 0;
        for (int i = 0; i < n; i++) {
            q = diagonal[i] - middle - beside[i] * beside[i] / q;
            below += q < 0;
        }
        (below > threadIdx.x ? high : low) = middle;
        __syncthreads();
    }
    out[blockIdx.x * 256 + threadIdx.x] = low + high;
}
