// A step of a wave in three dimensions, with planes kept in registers.
extern "C" __global__ void wave_3d(const float *__restrict__ u, float *v, int n, int depth) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x == 0 || y == 0 || x == n - 1 || y == n - 1) return;
    int at = y * n + x;
    float below = u[at], here = u[at += n * n];
    for (int z = 1; z < depth - 1; z++, at += n * n) {
        float above = u[at + n * n];
        v[at] = 1.4f * here - v[at] + 0.1f * (below + above + u[at - 1] + u[at + 1] + u[at - n] + u[at + n]);
        below = here;
        here = above;
    }
}
