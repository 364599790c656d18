// One diagonal of tiles in a global alignment.
extern "C" __global__ void align_tile(int *score, const int *cost, int n) {
    __shared__ int s[17][17], c[16][16];
    int t = threadIdx.x, corner = 16 * (gridDim.x - 1 - blockIdx.x) * n + 16 * blockIdx.x;
    for (int y = 0; y < 16; y++) c[y][t] = cost[corner + (y + 1) * n + t + 1];
    if (t == 0) s[0][0] = score[corner];
    s[0][t + 1] = score[corner + t + 1];
    s[t + 1][0] = score[corner + (t + 1) * n];
    __syncthreads();
    for (int d = 0; d < 31; d++) {
        int y = d - t;
        if (y >= 0 && y < 16) s[y + 1][t + 1] = max(s[y][t] + c[y][t], max(s[y + 1][t], s[y][t + 1]) - 2);
        __syncthreads();
    }
    if (t < 15)
        for (int y = 0; y < 15; y++) score[corner + (y + 1) * n + t + 1] = s[y + 1][t + 1];
}
