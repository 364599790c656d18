// The bit-reversal permutation of complex numbers.
extern "C" __global__ void reverse_bits(const float2 *in, float2 *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[__brev(i) >> 13] = in[i];
}
