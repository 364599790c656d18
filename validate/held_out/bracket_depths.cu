// How deep in brackets each byte lies, by a scan within each block.
extern "C" __global__ void bracket_depths(const unsigned char *text, short *depths) {
    __shared__ int totals[16];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32, c = text[i];
    int depth = (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
    for (int d = 1; d < 32; d *= 2) {
        int before = __shfl_up_sync(~0u, depth, d);
        if (lane >= d) depth += before;
    }
    if (lane == 31) totals[warp] = depth;
    __syncthreads();
    for (int w = 0; w < warp; w++) depth += totals[w];
    depths[i] = depth;
}
