// Rows of a dynamic programme, with a halo in shared memory.
extern "C" __global__ void cheapest_path(const int *wall, int *out, int n, int rows) {
    __shared__ int before[256];
    int t = threadIdx.x, x = blockIdx.x * (256 - 2 * rows) - rows + t, value = 0;
    bool inside = x >= 0 && x < n;
    for (int row = 0; row < rows; row++) {
        before[t] = value;
        __syncthreads();
        if (inside) value = min(before[max(t - 1, 0)], min(value, before[min(t + 1, 255)])) + wall[row * n + x];
        __syncthreads();
    }
    if (inside && t >= rows && t < 256 - rows) out[x] = value;
}
