// Rounds of a cipher that looks up tables in shared memory.
extern "C" __global__ void table_cipher(const unsigned *table, uint4 *blocks) {
    __shared__ unsigned t[1024];
    for (int k = threadIdx.x; k < 1024; k += 256) t[k] = table[k];
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    auto mix = [](unsigned a, unsigned b, unsigned c, unsigned d) { return t[a & 255] ^ t[256 + (b >> 8 & 255)] ^ t[512 + (c >> 16 & 255)] ^ t[768 + (d >> 24)]; };
    uint4 s = blocks[i];
    for (int round = 0; round < 10; round++) s = {mix(s.x, s.y, s.z, s.w), mix(s.y, s.z, s.w, s.x), mix(s.z, s.w, s.x, s.y), mix(s.w, s.x, s.y, s.z)};
    blocks[i] = s;
}
