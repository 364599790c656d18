// The probe of a hash join, with buckets of four keys.
extern "C" __global__ void join_probe(const unsigned *keys, const uint4 *table, unsigned char *found) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned key = keys[i];
    uint4 bucket = table[(i + key) * 2654435761u >> 14];
    found[i] = (bucket.x == key) + (bucket.y == key) + (bucket.z == key) + (bucket.w == key);
}
