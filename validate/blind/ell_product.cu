// A sparse product in ELLPACK form.
extern "C" __global__ void ell_product(const int *columns, const float *values, const float *x, float *y, int n, int width) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < width; k++) sum += values[k * n + i] * x[columns[k * n + i]];
    y[i] = sum;
}
