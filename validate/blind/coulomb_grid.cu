// The potential of charges on a grid.
extern "C" __global__ void coulomb_grid(const float4 *__restrict__ atoms, float *out, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++) {
        float4 a = atoms[k];
        float dx = x / 256.0f - a.x, dy = y / 256.0f - a.y;
        sum += a.w * rsqrtf(dx * dx + dy * dy + a.z * a.z + 0.01f);
    }
    out[y * 256 + x] = sum;
}
