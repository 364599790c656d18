// Each block sorts its keys by odd-even transposition.
extern "C" __global__ void odd_even_sort(unsigned *keys) {
    __shared__ unsigned s[128];
    unsigned *own = keys + blockIdx.x * 128;
    for (int k = threadIdx.x; k < 128; k += 64) s[k] = own[k];
    for (int phase = 0; phase < 128; phase++) {
        __syncthreads();
        int at = 2 * threadIdx.x + phase % 2;
        if (at < 127 && s[at] > s[at + 1]) {
            unsigned larger = s[at];
            s[at] = s[at + 1];
            s[at + 1] = larger;
        }
    }
    __syncthreads();
    for (int k = threadIdx.x; k < 128; k += 64) own[k] = s[k];
}
