// Scattered adds on a table of 256 KiB.
extern "C" __global__ void vote_table(const unsigned *keys, unsigned *table) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < 1 << 20; i += gridDim.x * blockDim.x) atomicAdd(&table[keys[i]], 1);
}
