// One step of two chemicals that spread and react.
extern "C" __global__ void grow_patterns(const float2 *in, float2 *out, int w, int h, float feed, float decay) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1) return;
    int i = y * w + x;
    float2 c = in[i], a = in[i - 1], b = in[i + 1], d = in[i - w], e = in[i + w];
    float reaction = c.x * c.y * c.y;
    out[i] = make_float2(c.x + 0.16f * (a.x + b.x + d.x + e.x - 4 * c.x) - reaction + feed * (1 - c.x),
                         c.y + 0.08f * (a.y + b.y + d.y + e.y - 4 * c.y) + reaction - (feed + decay) * c.y);
}
