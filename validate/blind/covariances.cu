// The covariance matrix of columns.
extern "C" __global__ void covariances(const float *data, float *out, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < y) return;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += data[k * n + x] * data[k * n + y];
    out[y * n + x] = out[x * n + y] = sum / (n - 1);
}
