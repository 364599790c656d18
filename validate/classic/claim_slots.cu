// Each thread claims a scattered slot by compare-and-swap.
extern "C" __global__ void claim_slots(const unsigned *keys, unsigned *slots, unsigned *won) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    won[i] = atomicCAS(&slots[keys[i]], 0, keys[i] + 1);
}
