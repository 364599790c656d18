// Every thread reads the same sites, 128 bits at a time.
extern "C" __global__ void nearest_site(const float4 *sites, const float4 *points, float *best, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 p = points[i];
    float most = 0;
    for (int s = 0; s < n; s++) {
        float4 q = sites[s];
        most = fmaxf(most, p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w);
    }
    best[i] = most;
}
