// One round of shortest paths, edge by edge.
extern "C" __global__ void relax_edges(const int *from, const int *to, const int *old, int *next) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int length = old[from[i]] + i % 17;
    if (length < old[to[i]]) atomicMin(&next[to[i]], length);
}
