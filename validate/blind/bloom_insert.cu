// Keys set three bits each of a Bloom filter.
extern "C" __global__ void bloom_insert(const unsigned *keys, unsigned *bits) {
    unsigned key = keys[blockIdx.x * blockDim.x + threadIdx.x];
    for (int k = 0; k < 3; k++) {
        key = (key ^ key >> 16) * 0x45d9f3b;
        atomicOr(&bits[key >> 14], 1u << key % 32);
    }
}
