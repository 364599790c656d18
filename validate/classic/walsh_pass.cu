// A radix-4 pass of the Walsh transform over global memory.
extern "C" __global__ void walsh_pass(float *v, int stride) {
    int t = blockIdx.x * blockDim.x + threadIdx.x, low = t & (stride - 1), i = (t - low) * 4 + low;
    float a = v[i], b = v[i + stride], c = v[i + 2 * stride], d = v[i + 3 * stride];
    v[i] = a + b + c + d;
    v[i + stride] = a - b + c - d;
    v[i + 2 * stride] = a + b - c - d;
    v[i + 3 * stride] = a - b - c + d;
}
