// Products of 8 by 8 matrices, one for each 64 threads.
extern "C" __global__ void small_products(const float *a, const float *b, float *c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int first = i / 64 * 64, row = i % 64 / 8, column = i % 8;
    float sum = 0;
    for (int k = 0; k < 8; k++) sum += a[first + row * 8 + k] * b[first + k * 8 + column];
    c[i] = sum;
}
