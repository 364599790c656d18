// Euclid's algorithm on pairs of words.
extern "C" __global__ void common_divisors(const unsigned *a, const unsigned *b, unsigned *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned p = a[i], q = b[i];
    while (q) {
        unsigned rest = p % q;
        p = q;
        q = rest;
    }
    out[i] = p;
}
