// One level of a Haar wavelet transform of a picture.
extern "C" __global__ void haar_level(const float *in, float *out, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    const float *p = in + 2 * y * w + 2 * x;
    float a = p[0], b = p[1], c = p[w], d = p[w + 1];
    out[y * w + x] = a + b + c + d;
    out[y * w + x + w / 2] = a - b + c - d;
    out[(y + h / 2) * w + x] = a + b - c - d;
    out[(y + h / 2) * w + x + w / 2] = a - b - c + d;
}
