// A matrix times a vector, a row to a thread, summed in global memory.
extern "C" __global__ void row_sums(float *a, float *x, float *y, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = 0; j < n; j++) y[row] += a[row * n + j] * x[j];
}
