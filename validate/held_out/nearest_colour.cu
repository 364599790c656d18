// Finds the nearest colour of a palette for each pixel.
extern "C" __global__ void nearest_colour(const uchar4 *in, const uchar4 *palette, unsigned char *out, int colours) {
    __shared__ uchar4 table[256];
    if (threadIdx.x < colours) table[threadIdx.x] = palette[threadIdx.x];
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    uchar4 p = in[i];
    int best = 0, least = 1 << 30;
    for (int k = 0; k < colours; k++) {
        int r = p.x - table[k].x, g = p.y - table[k].y, b = p.z - table[k].z, d = 3 * r * r + 4 * g * g + 2 * b * b;
        if (d < least) least = d, best = k;
    }
    out[i] = best;
}
