// The vertical pass of a separable filter, through shared memory.
extern "C" __global__ void blur_columns(const float *in, float *out, int w) {
    __shared__ float tile[80][32];
    int x = blockIdx.x * 32 + threadIdx.x, top = blockIdx.y * 64;
    for (int y = threadIdx.y; y < 80; y += 8) tile[y][threadIdx.x] = in[(top + y) * w + x];
    __syncthreads();
    for (int y = threadIdx.y; y < 64; y += 8) {
        float sum = 0;
        for (int k = 0; k < 17; k++) sum += (9 - abs(k - 8)) * tile[y + k][threadIdx.x];
        out[(top + y) * w + x] = sum / 81;
    }
}
