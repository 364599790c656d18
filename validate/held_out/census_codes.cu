// Codes each pixel by which of its 24 neighbours are darker.
extern "C" __global__ void census_codes(const unsigned char *in, unsigned *out, int w) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int pitch = w + 4, own = in[(y + 2) * pitch + x + 2];
    unsigned code = 0;
    for (int dy = 0; dy < 5; dy++)
        for (int dx = 0; dx < 5; dx++)
            if (dx != 2 || dy != 2) code = code << 1 | (in[(y + dy) * pitch + x + dx] < own);
    out[y * w + x] = code;
}
