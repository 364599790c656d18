// Adds a gated branch to a residual stream in half precision.
#include <cuda_fp16.h>
extern "C" __global__ void gated_residual(const __half2 *stream, const __half2 *branch, const __half2 *gates, __half2 *out, int width) {
    for (int c = threadIdx.x; c < width; c += blockDim.x) {
        int at = blockIdx.x * width + c;
        out[at] = __hfma2(branch[at], gates[c], stream[at]);
    }
}
