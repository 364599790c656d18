// Vertices are moved by two bones each.
extern "C" __global__ void skin_vertices(const float4 *points, const uchar2 *bones, const float4 *__restrict__ matrices, float3 *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 p = points[i];
    uchar2 own = bones[i];
    auto along = [&](int axis) {
        float4 a = matrices[3 * own.x + axis], b = matrices[3 * own.y + axis];
        return p.w * (a.x * p.x + a.y * p.y + a.z * p.z + a.w) + (1 - p.w) * (b.x * p.x + b.y * p.y + b.z * p.z + b.w);
    };
    out[i] = {along(0), along(1), along(2)};
}
