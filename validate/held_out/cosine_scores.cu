// The cosine between a query and each row, with a warp for each row.
extern "C" __global__ void cosine_scores(const float *rows, const float *query, float *out, int width) {
    int row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32, lane = threadIdx.x % 32;
    float dot = 0, a = 0, b = 0;
    for (int k = lane; k < width; k += 32) {
        float r = rows[row * width + k], q = query[k];
        dot += r * q, a += r * r, b += q * q;
    }
    for (int d = 16; d; d /= 2)
        dot += __shfl_xor_sync(~0u, dot, d), a += __shfl_xor_sync(~0u, a, d), b += __shfl_xor_sync(~0u, b, d);
    if (lane == 0) out[row] = dot * rsqrtf(a * b);
}
