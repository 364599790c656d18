// The least and greatest coordinates in each block's share of a cloud of points.
extern "C" __global__ void cloud_bounds(const float4 *points, float *out, int n) {
    __shared__ float parts[8][6];
    float v[6] = {1e30f, 1e30f, 1e30f, 1e30f, 1e30f, 1e30f};
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        float4 p = points[i];
        v[0] = fminf(v[0], p.x), v[1] = fminf(v[1], p.y), v[2] = fminf(v[2], p.z);
        v[3] = fminf(v[3], -p.x), v[4] = fminf(v[4], -p.y), v[5] = fminf(v[5], -p.z);
    }
    for (int k = 0; k < 6; k++) {
        for (int d = 16; d; d /= 2) v[k] = fminf(v[k], __shfl_down_sync(~0u, v[k], d));
        if (threadIdx.x % 32 == 0) parts[threadIdx.x / 32][k] = v[k];
    }
    __syncthreads();
    if (threadIdx.x < 6) {
        float least = parts[0][threadIdx.x];
        for (int w = 1; w < 8; w++) least = fminf(least, parts[w][threadIdx.x]);
        out[blockIdx.x * 6 + threadIdx.x] = threadIdx.x < 3 ? least : -least;
    }
}
