// Assigns each key to a shard by a consistent hash that jumps forward.
extern "C" __global__ void choose_shards(const unsigned long long *keys, int *out, int shards) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long key = keys[i];
    int shard = 0;
    for (long long next = 0; next < shards;) {
        shard = next;
        key = key * 2862933555777941757ull + 1;
        next = (shard + 1) * (2147483648.0 / ((key >> 33) + 1));
    }
    out[i] = shard;
}
