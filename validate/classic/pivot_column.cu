// One step of elimination, in one block.
extern "C" __global__ void pivot_column(const float *a, float *m, int n, int t) {
    int row = threadIdx.x + t + 1;
    if (row < n) m[row * n + t] = a[row * n + t] / (1 + a[t * n + t]);
}
