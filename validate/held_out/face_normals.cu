// The unit normal and the area of each triangle of an indexed mesh.
extern "C" __global__ void face_normals(const float3 *points, const int3 *faces, float4 *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int3 f = faces[i];
    float3 a = points[f.x], b = points[f.y], c = points[f.z];
    float ux = b.x - a.x, uy = b.y - a.y, uz = b.z - a.z, vx = c.x - a.x, vy = c.y - a.y, vz = c.z - a.z;
    float x = uy * vz - uz * vy, y = uz * vx - ux * vz, z = ux * vy - uy * vx;
    float length = sqrtf(x * x + y * y + z * z) + 1e-12f;
    out[i] = make_float4(x / length, y / length, z / length, length / 2);
}
