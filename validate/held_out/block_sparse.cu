// A sparse matrix of 3 by 3 blocks, with rows of uneven length, times a vector.
extern "C" __global__ void block_sparse(const int *lengths, const int *columns, const float *blocks, const float *v, float *out, int rows, int most) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= 3 * rows) return;
    int row = i / 3;
    float sum = 0;
    for (int k = row * most; k <= row * most + lengths[row]; k++) {
        const float *m = blocks + 9 * k + 3 * (i % 3), *x = v + 3 * columns[k];
        sum += m[0] * x[0] + m[1] * x[1] + m[2] * x[2];
    }
    out[i] = sum;
}
