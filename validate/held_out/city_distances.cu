// City-block distances between two sets of vectors, in shared tiles.
extern "C" __global__ void city_distances(const float *a, const float *b, float *out, int n, int width) {
    __shared__ float left[32][33], right[32][33];
    int tx = threadIdx.x, ty = threadIdx.y;
    float sums[4] = {};
    for (int base = 0; base < width; base += 32) {
        for (int r = ty; r < 32; r += 8) {
            left[r][tx] = a[(blockIdx.y * 32 + r) * width + base + tx];
            right[r][tx] = b[(blockIdx.x * 32 + r) * width + base + tx];
        }
        __syncthreads();
        for (int k = 0; k < 32; k++)
            for (int r = 0; r < 4; r++) sums[r] += fabsf(left[ty + 8 * r][k] - right[tx][k]);
        __syncthreads();
    }
    for (int r = 0; r < 4; r++) out[(blockIdx.y * 32 + ty + 8 * r) * n + blockIdx.x * 32 + tx] = sums[r];
}
