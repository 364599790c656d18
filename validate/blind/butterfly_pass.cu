// One pass of a Fourier transform over global memory.
extern "C" __global__ void butterfly_pass(const float2 *in, float2 *out, int span, int half) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int k = i & (span - 1);
    float s, c;
    sincospif(-(float)k / span, &s, &c);
    float2 a = in[i], b = in[i + half], t = {c * b.x - s * b.y, s * b.x + c * b.y};
    out[2 * i - k] = {a.x + t.x, a.y + t.y};
    out[2 * i - k + span] = {a.x - t.x, a.y - t.y};
}
