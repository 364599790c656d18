// Factors many matrices of 16 by 16, one in each block.
extern "C" __global__ void small_cholesky(const float *in, float *out) {
    __shared__ float a[16][17];
    int c = threadIdx.x, r = threadIdx.y;
    a[r][c] = in[blockIdx.x * 256 + r * 16 + c] + (r == c ? 16 : 0);
    for (int k = 0; k < 16; k++) {
        __syncthreads();
        if (c > k && r >= c) a[r][c] -= a[r][k] * a[c][k] / a[k][k];
    }
    __syncthreads();
    out[blockIdx.x * 256 + r * 16 + c] = r >= c ? a[r][c] * rsqrtf(a[c][c]) : 0;
}
