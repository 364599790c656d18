// Points by features become features by points, a point to a thread.
extern "C" __global__ void swap_axes(float *in, float *out, int n, int features) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int f = 0; f < features; f++) out[f * n + i] = in[i * features + f];
}
