// Smooths a picture while keeping its edges, from a tile in shared memory.
extern "C" __global__ void bilateral_tile(const float *in, float *out, int w, int h, float sharpness) {
    __shared__ float tile[20][20];
    for (int k = threadIdx.y * 16 + threadIdx.x; k < 400; k += 256) {
        int a = min(max((int)blockIdx.x * 16 + k % 20 - 2, 0), w - 1), b = min(max((int)blockIdx.y * 16 + k / 20 - 2, 0), h - 1);
        tile[k / 20][k % 20] = in[b * w + a];
    }
    __syncthreads();
    float own = tile[threadIdx.y + 2][threadIdx.x + 2], sum = 0, weights = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++) {
            float v = tile[threadIdx.y + 2 + dy][threadIdx.x + 2 + dx];
            float weight = __expf(-0.2f * (dx * dx + dy * dy) - sharpness * (v - own) * (v - own));
            sum += weight * v, weights += weight;
        }
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    out[y * w + x] = sum / weights;
}
