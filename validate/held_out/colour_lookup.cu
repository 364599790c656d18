// Grades pixels by interpolating in a cube of colours.
extern "C" __global__ void colour_lookup(const uchar4 *in, const float4 *cube, uchar4 *out, int side) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    uchar4 p = in[i];
    float scale = (side - 1) / 256.0f, r = p.x * scale, g = p.y * scale, b = p.z * scale;
    int x = r, y = g, z = b;
    r -= x, g -= y, b -= z;
    float3 sum = {0, 0, 0};
    for (int k = 0; k < 8; k++) {
        float4 c = cube[((z + k / 4) * side + y + k / 2 % 2) * side + x + k % 2];
        float weight = (k & 1 ? r : 1 - r) * (k & 2 ? g : 1 - g) * (k & 4 ? b : 1 - b);
        sum.x += weight * c.x, sum.y += weight * c.y, sum.z += weight * c.z;
    }
    out[i] = make_uchar4(255 * sum.x, 255 * sum.y, 255 * sum.z, p.w);
}
