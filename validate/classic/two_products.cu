// Two matrix-vector products, a row to a thread, summed in global memory.
extern "C" __global__ void two_products(float *a, float *b, float *x, float *t, float *y, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = 0; j < n; j++) {
        t[row] += a[row * n + j] * x[j];
        y[row] += b[row * n + j] * x[j];
    }
    y[row] = 3 * t[row] + 2 * y[row];
}
