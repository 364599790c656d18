// A gradient step followed by shrinking toward zero, four values at a time.
__device__ float shrink(float v, float limit) { return copysignf(fmaxf(fabsf(v) - limit, 0), v); }
extern "C" __global__ void soft_threshold(const float4 *x, const float4 *slope, float4 *out, float step, float limit, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        float4 a = x[i], g = slope[i];
        out[i] = make_float4(shrink(a.x - step * g.x, limit), shrink(a.y - step * g.y, limit),
                             shrink(a.z - step * g.z, limit), shrink(a.w - step * g.w, limit));
    }
}
