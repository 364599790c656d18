// A matrix times a vector, a row to a warp, in halves.
#include <cuda_fp16.h>

extern "C" __global__ void warp_rows(const __half2 *a, const __half2 *x, float *y, int pairs) {
    int row = blockIdx.x * 4 + threadIdx.x / 32;
    float sum = 0;
    for (int k = threadIdx.x % 32; k < pairs; k += 32) {
        float2 p = __half22float2(a[row * pairs + k]), q = __half22float2(x[k]);
        sum += p.x * q.x + p.y * q.y;
    }
    for (int d = 16; d; d /= 2) sum += __shfl_xor_sync(~0u, sum, d);
    if (threadIdx.x % 32 == 0) y[row] = sum;
}
