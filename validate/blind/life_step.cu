// A generation of the game of life on a torus.
extern "C" __global__ void life_step(const unsigned char *in, unsigned char *out, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int alive = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) alive += in[((y + dy) & (h - 1)) * w + ((x + dx) & (w - 1))];
    out[y * w + x] = alive == 3 || (alive == 4 && in[y * w + x]);
}
