// Restricts a grid of doubles to half its size with full weighting.
extern "C" __global__ void coarsen_grid(const double *fine, double *coarse, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int pitch = 2 * n + 1;
    const double *p = fine + (2 * y + 1) * pitch + 2 * x + 1;
    double sides = p[-1] + p[1] + p[-pitch] + p[pitch];
    double corners = p[-pitch - 1] + p[-pitch + 1] + p[pitch - 1] + p[pitch + 1];
    coarse[y * n + x] = p[0] / 4 + sides / 8 + corners / 16;
}
