// Lights a terrain from the slope and aspect of each cell.
extern "C" __global__ void hill_shade(const float *height, float *out, int w, float zenith, float azimuth) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int pitch = w + 2;
    const float *p = height + (y + 1) * pitch + x + 1;
    float dx = p[1] - p[-1], dy = p[pitch] - p[-pitch];
    float slope = atanf(hypotf(dx, dy)), aspect = atan2f(dy, -dx);
    out[y * w + x] = fmaxf(cosf(zenith) * cosf(slope) + sinf(zenith) * sinf(slope) * cosf(azimuth - aspect), 0);
}
