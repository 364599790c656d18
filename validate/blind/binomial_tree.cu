// Options are priced on a tree in shared memory.
extern "C" __global__ void binomial_tree(const float *spot, float *price) {
    __shared__ float values[257];
    int t = threadIdx.x;
    values[t] = fmaxf((90 + 20 * spot[blockIdx.x]) * __expf(0.01f * (2 * t - 255)) - 100, 0);
    for (int level = 255; level; level--) {
        __syncthreads();
        float value = 0.5f * values[t] + 0.4999f * values[t + 1];
        __syncthreads();
        if (t < level) values[t] = value;
    }
    if (t == 0) price[blockIdx.x] = values[0];
}
