// Adds the sizes of packets to four hashed rows of counters.
extern "C" __global__ void flow_sketch(const uint2 *addresses, const unsigned short *sizes, unsigned *sketch, int bits) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    uint2 a = addresses[i];
    unsigned size = sizes[i];
    for (int row = 0; row < 4; row++) {
        unsigned h = (a.x + row * 0x9e3779b9u) * 0x85ebca6bu;
        h = (h ^ h >> 15 ^ a.y) * 0xc2b2ae35u;
        atomicAdd(&sketch[(row << bits) + (h >> (32 - bits))], size);
    }
}
