// Scattered atomics that miss L2, among which a counter is updated or not.

__device__ unsigned hashed(unsigned x) {
    x = (x ^ x >> 15) * 0x2c1b3c6d;
    x = (x ^ x >> 12) * 0x297a2d39;
    return x ^ x >> 15;
}

// Every lane adds to a word of the table. One lane in `period` then adds to the counter.
extern "C" __global__ void count(unsigned *table, unsigned *counter, unsigned mask, unsigned period) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, old = atomicAdd(&table[hashed(i) & mask], 1);
    if (i % period == 0) asm volatile("red.global.add.u32 [%0], %1;" ::"l"(counter), "r"(old));
}
