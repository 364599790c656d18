// A product of halves on the tensor cores, from tiles in shared memory.
#include <mma.h>

using namespace nvcuda;

extern "C" __global__ void tensor_tiles(const __half *a, const __half *b, float *c, int n) {
    __shared__ __align__(32) __half left[32][40], top[32][40];
    int t = threadIdx.x, row = t / 64 * 16, column = t / 32 % 2 * 16;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::fill_fragment(sum, 0);
    for (int k = 0; k < n; k += 32) {
        *(uint4 *)&left[t / 4][t % 4 * 8] = *(const uint4 *)&a[(blockIdx.y * 32 + t / 4) * n + k + t % 4 * 8];
        *(uint4 *)&top[t / 4][t % 4 * 8] = *(const uint4 *)&b[(k + t / 4) * n + blockIdx.x * 32 + t % 4 * 8];
        __syncthreads();
        for (int half = 0; half < 32; half += 16) {
            wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> p;
            wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::row_major> q;
            wmma::load_matrix_sync(p, &left[row][half], 40);
            wmma::load_matrix_sync(q, &top[half][column], 40);
            wmma::mma_sync(sum, p, q, sum);
        }
        __syncthreads();
    }
    wmma::store_matrix_sync(&c[(blockIdx.y * 32 + row) * n + blockIdx.x * 32 + column], sum, n, wmma::mem_row_major);
}
