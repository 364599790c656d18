// Unpacks pairs of 12-bit samples from three bytes and scales them.
extern "C" __global__ void unpack_samples(const unsigned char *packed, float2 *out, float scale, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int a = packed[3 * i], b = packed[3 * i + 1], c = packed[3 * i + 2];
    out[i] = make_float2(((a | (b & 15) << 8) - 2048) * scale, ((b >> 4 | c << 4) - 2048) * scale);
}
