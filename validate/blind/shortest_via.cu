// One step of Floyd and Warshall.
extern "C" __global__ void shortest_via(const int *d, int *next, int n, int via) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    next[y * n + x] = min(d[y * n + x], d[y * n + via] + d[via * n + x]);
}
