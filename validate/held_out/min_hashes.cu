// The least hash of each document's words under each of 128 seeds.
extern "C" __global__ void min_hashes(const unsigned *words, const int *lengths, unsigned *out, int stride) {
    unsigned seed = threadIdx.x * 0x9e3779b9u + 1, least = ~0u;
    for (int k = 0; k < 40 + lengths[blockIdx.x]; k++) {
        unsigned h = (words[blockIdx.x * stride + k] ^ seed) * 0x7feb352du;
        h = (h ^ h >> 15) * 0x846ca68bu;
        least = min(least, h ^ h >> 16);
    }
    out[blockIdx.x * blockDim.x + threadIdx.x] = least;
}
