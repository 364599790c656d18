// Maps bright pixels of three floats to bytes with a gamma curve.
extern "C" __global__ void tone_curve(const float3 *in, uchar3 *out, float exposure, float gamma) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float3 c = in[i];
    float scale = exposure / (1 + exposure * (0.2126f * c.x + 0.7152f * c.y + 0.0722f * c.z));
    out[i] = make_uchar3(255 * powf(fminf(c.x * scale, 1), gamma), 255 * powf(fminf(c.y * scale, 1), gamma),
                         255 * powf(fminf(c.z * scale, 1), gamma));
}
