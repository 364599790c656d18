// A transposed matrix times a vector, summed in global memory.
extern "C" __global__ void column_sums(float *a, float *x, float *y, int rows, int n) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = 0; i < rows; i++) y[column] += a[i * n + column] * x[i];
}
