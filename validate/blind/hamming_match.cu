// The nearest of some binary descriptors.
extern "C" __global__ void hamming_match(const unsigned long long *queries, const unsigned long long *known, unsigned *best, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned least = ~0u;
    for (int k = 0; k < n; k++) {
        unsigned distance = 0;
        for (int w = 0; w < 4; w++) distance += __popcll(queries[4 * i + w] ^ known[4 * k + w]);
        least = min(least, distance << 16 | k);
    }
    best[i] = least;
}
