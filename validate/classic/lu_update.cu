// The update of the trailing matrix in a blocked LU decomposition.
extern "C" __global__ void lu_update(float *m, int n) {
    __shared__ float top[16][16], left[16][16];
    int x = threadIdx.x, y = threadIdx.y, column = (blockIdx.x + 1) * 16 + x, row = (blockIdx.y + 1) * 16 + y;
    top[y][x] = m[y * n + column];
    left[y][x] = m[row * n + x];
    __syncthreads();
    float sum = 0;
    for (int i = 0; i < 16; i++) sum += left[y][i] * top[i][x];
    m[row * n + column] -= sum;
}
