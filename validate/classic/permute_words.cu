// A permutation that writes scattered words.
extern "C" __global__ void permute_words(const unsigned *v, unsigned *out) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i * 2654435761u % (1 << 21)] = v[i];
}
