// Tests points against a polygon by counting the edges that a ray crosses.
extern "C" __global__ void inside_polygon(const float2 *points, const float2 *corners, unsigned char *out, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float2 p = points[i], a = corners[count - 1];
    bool inside = false;
    for (int k = 0; k < count; k++) {
        float2 b = corners[k];
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)) inside = !inside;
        a = b;
    }
    out[i] = inside;
}
