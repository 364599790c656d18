// The mean of a matrix and its transpose.
extern "C" __global__ void symmetric_part(const float *in, float *out, int n) {
    __shared__ float tile[32][33];
    int x = blockIdx.x * 32, y = blockIdx.y * 32;
    for (int r = threadIdx.y; r < 32; r += blockDim.y) tile[r][threadIdx.x] = in[(x + r) * n + y + threadIdx.x];
    __syncthreads();
    for (int r = threadIdx.y; r < 32; r += blockDim.y) {
        int at = (y + r) * n + x + threadIdx.x;
        out[at] = (in[at] + tile[threadIdx.x][r]) / 2;
    }
}
