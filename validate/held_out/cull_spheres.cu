// Tests objects against six planes and writes one bit for each.
struct Object { float4 sphere, colour; };
extern "C" __global__ void cull_spheres(const Object *objects, const float4 *planes, unsigned *seen) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 s = objects[i].sphere;
    bool inside = true;
    for (int k = 0; k < 6 && inside; k++) {
        float4 p = planes[k];
        inside = (p.x - 0.5f) * s.x + (p.y - 0.5f) * s.y + (p.z - 0.5f) * s.z + 0.3f * p.w > -0.1f * s.w;
    }
    unsigned bits = __ballot_sync(~0u, inside);
    if (threadIdx.x % 32 == 0) seen[i / 32] = bits;
}
