// Carries dye along a flow by tracing each cell back and interpolating.
extern "C" __global__ void trace_back(const float *dye, const float2 *flow, float *out, int w, int h, float step) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float2 v = flow[y * w + x];
    float px = fminf(fmaxf(x - step * (v.x - 0.5f), 0), w - 1.5f), py = fminf(fmaxf(y - step * (v.y - 0.5f), 0), h - 1.5f);
    int a = px, b = py;
    float s = px - a, t = py - b;
    const float *p = dye + b * w + a;
    out[y * w + x] = (1 - t) * ((1 - s) * p[0] + s * p[1]) + t * ((1 - s) * p[w] + s * p[w + 1]);
}
