// A picture is turned, with bilinear sampling.
extern "C" __global__ void rotate_picture(const float *in, float *out, int n, float c, float s) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float u = c * (x - n / 2) - s * (y - n / 2) + n / 2, v = s * (x - n / 2) + c * (y - n / 2) + n / 2;
    if (u < 0 || v < 0 || u >= n - 1 || v >= n - 1) return;
    const float *p = in + (int)v * n + (int)u;
    float a = u - (int)u, b = v - (int)v;
    out[y * n + x] = (1 - b) * ((1 - a) * p[0] + a * p[1]) + b * ((1 - a) * p[n] + a * p[n + 1]);
}
